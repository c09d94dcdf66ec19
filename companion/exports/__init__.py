"""Files and links for other programs: CSV and BG Stats."""
