"""The service, and the installer for a Pi. It runs on the system's Python, with no other library."""
