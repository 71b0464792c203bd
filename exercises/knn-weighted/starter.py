import numpy as np


def knn_weighted(X_train, y_train, X_query, k):
    """Return, for each query row, the label that wins a vote weighted by 1 / distance."""
    raise NotImplementedError
