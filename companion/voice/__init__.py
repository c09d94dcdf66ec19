"""What the table says, and in which words."""
