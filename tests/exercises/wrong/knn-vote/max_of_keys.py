# mistakes: label-not-count
from collections import Counter

import numpy as np


def knn_predict(X_train, y_train, X_query, k):
    out = []
    for q in X_query:
        d = np.linalg.norm(X_train - q, axis=1)
        near = np.argsort(d)[:k]
        out.append(max(Counter(y_train[near])))
    return out
