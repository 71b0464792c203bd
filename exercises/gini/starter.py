import numpy as np


def gini(labels):
    """Return the Gini impurity of a 1-D array of class labels."""
    raise NotImplementedError
