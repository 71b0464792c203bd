# mistakes: median-not-mean manhattan-distance
import numpy as np


def knn_regress(X_train, y_train, X_query, k):
    out = np.zeros(len(X_query))
    for i, q in enumerate(X_query):
        d = abs(X_train - q).sum(1)
        out[i] = np.median(y_train[np.argsort(d)[:k]])
    return out
