import numpy as np


def knn_regress(X_train, y_train, X_query, k):
    order = np.random.default_rng().permutation(len(y_train))
    X, y = X_train[order], y_train[order]
    # A query's own squared length is the same for every row, so it cannot change their order.
    closeness = 2 * X_query @ X.T - (X * X).sum(axis=1)
    return y[np.argpartition(closeness, -k, axis=1)[:, -k:]].mean(axis=1)
