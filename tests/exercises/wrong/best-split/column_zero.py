# mistakes: first-feature-only
from collections import Counter

import numpy as np


def impurity(y):
    return 1 - sum((n / len(y)) ** 2 for n in Counter(y).values())


def best_split(X, y):
    options = []
    for f, column in [(0, X[:, 0])]:
        values = np.unique(column)
        for t in (values[1:] + values[:-1]) / 2:
            a, b = y[column <= t], y[column > t]
            options.append((len(a) * impurity(a) + len(b) * impurity(b), f, t))
    return min(options)[1:] if options else (None, None)
