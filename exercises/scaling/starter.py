import numpy as np


def scale(X_train, X_test, method):
    """Return (train, test), both scaled by what X_train alone says of each column."""
    raise NotImplementedError
