from collections import Counter

import numpy as np


def fast_split(X, y):
    """Moving one row changes each side's sum of squared counts by a known amount."""
    best, most, n = (None, None), 0, len(y)
    for feature, column in enumerate(X.T):
        order = np.argsort(column)
        values, labels = column[order].tolist(), y[order].tolist()
        right = dict(Counter(labels))
        left = dict.fromkeys(right, 0)
        left_squares, right_squares = 0, sum(count * count for count in right.values())
        for size in range(1, n):
            label = labels[size - 1]
            left_squares += 2 * left[label] + 1
            right_squares -= 2 * right[label] - 1
            left[label] += 1
            right[label] -= 1
            purity = left_squares / size + right_squares / (n - size)
            if purity >= most and values[size - 1] < values[size]:
                best, most = (feature, values[size - 1]), purity
    return best
