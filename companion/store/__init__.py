"""Everything that is kept on disk, and all that touches SQLite. Begin at `store.py`."""
