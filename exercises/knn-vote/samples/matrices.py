import numpy as np


def knn_predict(X_train, y_train, X_query, k):
    squared = (X_query**2).sum(1)[:, None] - 2 * X_query @ X_train.T + (X_train**2).sum(1)
    classes, codes = np.unique(y_train, return_inverse=True)
    near = np.argpartition(squared, k - 1, axis=1)[:, :k]
    return classes[np.eye(len(classes))[codes[near]].sum(axis=1).argmax(axis=1)]
