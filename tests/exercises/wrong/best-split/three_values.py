# mistakes:
import math
from collections import Counter

import numpy as np


def impurity(y):
    return 1 - sum((n / len(y)) ** 2 for n in Counter(y).values())


def best_split(X, y):
    best, record = None, math.inf
    for f in range(X.shape[1]):
        for t in np.unique(X[:, f])[:-1]:
            left = X[:, f] <= t
            a, b = y[left], y[~left]
            score = (len(a) * impurity(a) + len(b) * impurity(b)) / len(y)
            if score < record:
                best, record = (f, t, score), score
    return best
