import numpy as np


def best_category(X, y):
    """Return the index of a categorical column of greatest information gain."""
    raise NotImplementedError
