from collections import Counter
from itertools import pairwise

import numpy as np


def impurity(shares):
    return 1 - (shares**2).sum(axis=1)


def weights(n_left, n_right):
    return n_left, n_right


def costs(left, y):
    """One for each split. `left` has a row for each, which is True where a table row goes left."""
    classes = (y[:, None] == np.unique(y)).astype(float)
    counts = [side @ classes for side in (left, ~left)]
    sizes = [each.sum(axis=1) for each in counts]
    sides = zip(weights(*sizes), counts, sizes, strict=True)
    return sum(weight * impurity(each / size[:, None]) for weight, each, size in sides)


def candidates(X, features):
    columns = X.T.tolist()
    return [
        (f, (low + high) / 2) for f in features for low, high in pairwise(sorted({*columns[f]}))
    ]


def best_split(X, y, features):
    if splits := candidates(X, features):
        left = np.array([X[:, feature] <= threshold for feature, threshold in splits])
        return splits[costs(left, y).argmin()]
    return None


def majority(y):
    return Counter(y.tolist()).most_common(1)[0][0]


def is_pure(y):
    return len(set(y.tolist())) == 1


def at_limit(depth, max_depth):
    return depth >= max_depth


def features_below(features, used):
    return features


def grow(X, y, depth, max_depth, features):
    split = None if is_pure(y) or at_limit(depth, max_depth) else best_split(X, y, features)
    if split is None:
        return {"predict": majority(y)}
    feature, threshold = split
    left, below = X[:, feature] <= threshold, features_below(features, feature)
    return {
        "feature": feature,
        "threshold": threshold,
        "left": grow(X[left], y[left], depth + 1, max_depth, below),
        "right": grow(X[~left], y[~left], depth + 1, max_depth, below),
    }


def cart(X, y, max_depth):
    return grow(X, y, 0, max_depth, range(len(X.T)))
