"""The kit: its sizes, and the printable parts, pictures and calculations made from them."""
