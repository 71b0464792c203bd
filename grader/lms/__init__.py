"""Learning management systems: their gradebook files, read and filled in."""
