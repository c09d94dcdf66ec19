"""The quest: a memory game of our own for the real board, which the children play together."""
