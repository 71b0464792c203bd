"""A synthetic course to look around in. No person in it is real."""
