import numpy as np


def svm_margin(X, y, w, b):
    """Return the hyperplane's margin, and the row numbers of its support vectors."""
    raise NotImplementedError
