# mistakes: sum-before-square integer-labels-only
import numpy as np


def knn_predict(X_train, y_train, X_query, k):
    out = []
    for q in X_query:
        d = np.sum(X_train - q, axis=1) ** 2
        near = np.argsort(d)[:k]
        out.append(np.bincount(y_train[near]).argmax())
    return out
