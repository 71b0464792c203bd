import numpy as np


def entropy(labels):
    """Return the entropy, in bits, of a 1-D array of class labels."""
    raise NotImplementedError
