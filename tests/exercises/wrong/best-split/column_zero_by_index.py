# mistakes: first-feature-only integer-labels-only
import math

import numpy as np


def impurity(y):
    return 1 - ((np.bincount(y) / len(y)) ** 2).sum()


def best_split(X, y):
    best, record = None, math.inf
    for f in range(1):
        for t in np.unique(X[:, f])[:-1]:
            left = X[:, f] <= t
            a, b = y[left], y[~left]
            score = (len(a) * impurity(a) + len(b) * impurity(b)) / len(y)
            if score < record:
                best, record = (f, t), score
    return best
