import numpy as np


def cart(X, y, max_depth):
    """Grow a classification tree by Gini impurity, and return its root node."""
    raise NotImplementedError
