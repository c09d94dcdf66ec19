"""How well the bots play. See docs/figures.md."""
