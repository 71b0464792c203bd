import numpy as np


def knn_weighted(X_train, y_train, X_query, k):
    squared = np.add.outer((X_query**2).sum(1), (X_train**2).sum(1)) - 2 * X_query @ X_train.T
    near = np.argpartition(squared, k - 1, axis=1)[:, :k]
    distance = np.sqrt(np.take_along_axis(squared, near, axis=1).clip(0))
    classes = np.unique(y_train)
    votes = (y_train[near][..., None] == classes) / (distance[..., None] + 1e-6)
    return classes[votes.sum(axis=1).argmax(axis=1)]
