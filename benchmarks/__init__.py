"""Boardside beside its floors: `python -m benchmarks`."""
