"""Everything above the drivers: rules, the running table, its store and its pages."""
