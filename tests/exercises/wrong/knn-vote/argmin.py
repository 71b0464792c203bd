# mistakes: nearest-only
import numpy as np


def knn_predict(X_train, y_train, X_query, k):
    out = []
    for q in X_query:
        d = np.linalg.norm(X_train - q, axis=1)
        near = np.argmin(d)
        out.append(y_train[near])
    return out
