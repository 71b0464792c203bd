"""LTI 1.3: launches from an LMS, its roster, and scores sent back to it."""
