import numpy as np


def random_forest(X, y, X_query, n_trees, max_depth, seed):
    """Grow a random forest, and return (predictions, forest)."""
    raise NotImplementedError
