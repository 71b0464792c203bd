from itertools import pairwise

import numpy as np


def spread(sides, y):
    """The variance of each side. `sides` has a row for each, which is True at its members."""
    sizes = sides.sum(axis=1)
    means = sides @ y / sizes
    return (sides * (y - means[:, None]) ** 2).sum(axis=1) / sizes


def weights(n_left, n_right):
    return n_left, n_right


def large_enough(rows, min_leaf):
    return rows >= min_leaf


def candidates(X, features, min_leaf):
    return [
        (feature, (low + high) / 2)
        for feature in features
        for below, (low, high) in enumerate(pairwise(sorted(X[:, feature].tolist())), 1)
        if low < high and large_enough(min(below, len(X) - below), min_leaf)
    ]


def best_split(X, y, features, min_leaf):
    splits = candidates(X, features, min_leaf)
    if not splits or y.min() == y.max():
        return None
    left = np.array([X[:, feature] <= threshold for feature, threshold in splits])
    on_left, on_right = weights(left.sum(axis=1), (~left).sum(axis=1))
    return splits[np.argmin(on_left * spread(left, y) + on_right * spread(~left, y))]


def centre(y):
    return y.mean()


def at_limit(depth, max_depth):
    return depth >= max_depth


def features_below(features, used):
    return features


def grow(X, y, depth, max_depth, min_leaf, features):
    if at_limit(depth, max_depth) or not (split := best_split(X, y, features, min_leaf)):
        return {"predict": centre(y)}
    feature, threshold = split
    low, below = X[:, feature] <= threshold, features_below(features, feature)
    left, right = (grow(X[r], y[r], depth + 1, max_depth, min_leaf, below) for r in (low, ~low))
    return {"feature": feature, "threshold": threshold, "left": left, "right": right}


def regression_tree(X, y, max_depth, min_leaf):
    return grow(X, y, 0, max_depth, min_leaf, range(len(X.T)))
