"""The NFC reader in the wand. It makes a `Tap`, lays a row of pieces by a sweep, and enrols tags."""
