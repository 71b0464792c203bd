# mistakes: entropy-criterion
import math
from collections import Counter

import numpy as np


def impurity(y):
    return -sum(n / len(y) * math.log(n / len(y)) for n in Counter(y).values())


def best_split(X, y):
    best, record = None, -1
    for f in range(X.shape[1]):
        for t in np.unique(X[:, f])[:-1]:
            left = X[:, f] <= t
            a, b = y[left], y[~left]
            score = impurity(y) - left.mean() * impurity(a) - (1 - left.mean()) * impurity(b)
            if score > record:
                best, record = (f, t), score
    return best
