import numpy as np


def tree_predict(tree, X):
    """Return, for each row of X, the prediction of the leaf that it reaches."""
    raise NotImplementedError
