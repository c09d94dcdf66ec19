"""How well the bots play. See docs/bots.md."""
