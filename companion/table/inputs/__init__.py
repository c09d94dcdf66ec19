"""What the players do at the table. Inputs read a `Situation` and return commands; none holds the table."""
