import numpy as np


def information_gain(labels, groups):
    """Return the fall in entropy, in bits, when row i goes to the branch groups[i]."""
    raise NotImplementedError
