# mistakes: empty-side
import math
from collections import Counter

import numpy as np


def impurity(y):
    return 1 - sum(n * n for n in Counter(y).values()) / len(y) ** 2


def best_split(X, y):
    best, record = None, math.inf
    for f in range(X.shape[1]):
        for t in np.unique(X[:, f]):
            left = X[:, f] <= t
            a, b = y[left], y[~left]
            score = (len(a) * impurity(a) + len(b) * impurity(b)) / len(y)
            if score < record:
                best, record = (f, t), score
    return best
