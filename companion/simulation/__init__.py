"""The simulated table: a world of pieces and hands, which reaches the table through the emulators alone."""
