import numpy as np


def best_split(X, y):
    """Return the (feature, threshold) of least size-weighted Gini impurity, or None."""
    raise NotImplementedError
