# mistakes: farthest-neighbours
import numpy as np


def knn_regress(X_train, y_train, X_query, k):
    out = np.zeros(len(X_query))
    for i, q in enumerate(X_query):
        d = ((X_train - q) ** 2).sum(1)
        out[i] = np.mean(y_train[np.argsort(d)[-k:]])
    return out
