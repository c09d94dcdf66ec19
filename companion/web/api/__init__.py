"""The JSON routes. Each parses, calls the table, and answers."""
