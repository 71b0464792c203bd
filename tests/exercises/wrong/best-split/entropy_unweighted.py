# mistakes: entropy-criterion unweighted-children
import math
from collections import Counter

import numpy as np


def impurity(y):
    return -sum(n / len(y) * math.log(n / len(y)) for n in Counter(y).values())


def best_split(X, y):
    options = []
    for f, column in enumerate(X.T):
        values = np.unique(column)
        for t in (values[1:] + values[:-1]) / 2:
            a, b = y[column <= t], y[column > t]
            options.append((impurity(a) + impurity(b), f, t))
    return min(options)[1:] if options else (None, None)
