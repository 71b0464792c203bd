import math
from collections import Counter

import numpy as np


def bootstrap(rng, rows):
    return rng.integers(rows, size=rows)


def draw_candidates(rng, features):
    return rng.permutation(features)[: math.isqrt(features)].tolist()


def best_split(X, y, candidates):
    """The least weighted Gini impurity is the greatest sum, over the sides, of counts² / rows."""
    columns = X.T.tolist()
    splits = [(f, value) for f in candidates for value in sorted({*columns[f]})[:-1]]
    if not splits:
        return None
    left = np.array([X[:, feature] <= threshold for feature, threshold in splits])
    classes = (y[:, None] == np.unique(y)).astype(float)
    counts = np.array([left, ~left]) @ classes
    return splits[((counts**2).sum(axis=2) / counts.sum(axis=2)).sum(axis=0).argmax()]


def majority(labels):
    return Counter(labels).most_common(1)[0][0]


def grow(X, y, levels, draw):
    if levels > 0 and len(set(y.tolist())) > 1:
        candidates = draw()
        if split := best_split(X, y, candidates):
            feature, threshold = split
            low = X[:, feature] <= threshold
            left, right = (grow(X[rows], y[rows], levels - 1, draw) for rows in (low, ~low))
            question = {"candidates": candidates, "feature": feature, "threshold": threshold}
            return question | {"left": left, "right": right}
    return {"predict": majority(y.tolist())}


def drawer(rng, features):
    return lambda: draw_candidates(rng, features)


def sample(X, y, rows):
    return X[rows], y[rows]


def plant(X, y, max_depth, rng):
    rows = bootstrap(rng, len(X))
    return {"rows": rows, "tree": grow(*sample(X, y, rows), max_depth, drawer(rng, len(X.T)))}


def classify(node, row):
    while "feature" in node:
        node = node["left" if row[node["feature"]] <= node["threshold"] else "right"]
    return node["predict"]


def vote(labels):
    return majority(labels)


def random_forest(X, y, X_query, n_trees, max_depth, seed):
    rng = np.random.default_rng(seed)
    forest = [plant(X, y, max_depth, rng) for _ in range(n_trees)]
    ballots = [[classify(each["tree"], row) for each in forest] for row in X_query.tolist()]
    return [vote(labels) for labels in ballots], forest
