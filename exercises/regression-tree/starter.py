import numpy as np


def regression_tree(X, y, max_depth, min_leaf):
    """Grow a regression tree by variance reduction, and return its root node."""
    raise NotImplementedError
