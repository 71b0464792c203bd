# mistakes: maximises-impurity
from collections import Counter

import numpy as np


def impurity(y):
    return 1 - sum((n / len(y)) ** 2 for n in Counter(y).values())


def best_split(X, y):
    options = []
    for f, column in enumerate(X.T):
        values = np.unique(column)
        for t in (values[1:] + values[:-1]) / 2:
            a, b = y[column <= t], y[column > t]
            options.append((len(a) * impurity(a) + len(b) * impurity(b), f, t))
    return max(options)[1:] if options else (None, None)
