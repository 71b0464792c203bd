import numpy as np


def knn_regress(X_train, y_train, X_query, k):
    """Return, for each query row, the mean target of its k nearest training rows."""
    raise NotImplementedError
