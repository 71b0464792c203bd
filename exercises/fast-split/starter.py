import numpy as np


def fast_split(X, y):
    """Return the (feature, threshold) of least size-weighted Gini, or None. Sort, then sweep."""
    raise NotImplementedError
