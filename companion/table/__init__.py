"""The running table: inputs say what they want done, one writer does it, and the announcer tells of it."""
