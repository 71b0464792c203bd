import numpy as np


def id3(X, y, X_query):
    """Grow a tree on categories by information gain, and return (predictions, tree)."""
    raise NotImplementedError
