# mistakes: cuts-equal-values
from collections import Counter

import numpy as np


def gini(counts, n):
    return 1 - sum((c / n) ** 2 for c in counts.values())


def fast_split(X, y):
    best, least, n = None, 9, len(y)
    for j in range(X.shape[1]):
        rows = [(X[i, j], y[i]) for i in np.argsort(X[:, j])]
        left, right = Counter(), Counter(y.tolist())
        for i in range(1, n):
            left[rows[i - 1][1]] += 1
            right[rows[i - 1][1]] -= 1
            cost = (i * gini(left, i) + (n - i) * gini(right, n - i)) / n
            if cost < least:
                best, least = (j, (rows[i - 1][0] + rows[i][0]) / 2), cost
    return best
