"""The pin plan, and the diagrams drawn from it."""
