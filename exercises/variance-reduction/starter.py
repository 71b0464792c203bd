import numpy as np


def variance_reduction(targets, groups):
    """Return the fall in variance when row i goes to the branch groups[i]."""
    raise NotImplementedError
