import numpy as np


def knn_predict(X_train, y_train, X_query, k):
    """Return, for each query row, the majority label of its k nearest training rows."""
    raise NotImplementedError
