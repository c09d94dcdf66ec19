"""Drivers: readings come out, signals go in. Nothing here knows a game."""
