import random
from collections import Counter

import numpy as np


def scored_splits(X, y):
    for feature, column in enumerate(X.T):
        order = np.argsort(column)
        values, left, right = column[order].tolist(), Counter(), Counter(y.tolist())
        for size, label in enumerate(y[order][:-1].tolist(), 1):
            left[label] += 1
            right[label] -= 1
            if values[size - 1] < values[size]:
                purity = sum(n * n for n in left.values()) / size
                purity += sum(n * n for n in right.values()) / (len(y) - size)
                yield round(purity, 10), random.random(), feature, values[size] - 1e-7


def cart(X, y, max_depth):
    root = {}
    waiting = [(root, np.arange(len(y)), 0)]
    for node, rows, depth in waiting:
        votes = Counter(y[rows])
        splits = list(scored_splits(X[rows], y[rows])) if depth < max_depth else []
        if len(votes) == 1 or not splits:
            node["predict"] = max(votes, key=lambda label: (votes[label], random.random()))
            continue
        *_, feature, threshold = max(splits)
        node.update(feature=feature, threshold=threshold, left={}, right={}, size=len(rows))
        low = X[rows, feature] <= threshold
        waiting += [(node["left"], rows[low], depth + 1), (node["right"], rows[~low], depth + 1)]
    return root
