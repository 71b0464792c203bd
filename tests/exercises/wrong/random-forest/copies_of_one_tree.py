# mistakes: same-sample
from collections import Counter

import numpy as np


def gini(y):
    return 1 - sum((n / len(y)) ** 2 for n in Counter(y.tolist()).values())


def grow(X, y, depth, rng):
    best = None
    if depth > 0 and len(set(y)) > 1:
        features = rng.choice(X.shape[1], int(np.sqrt(X.shape[1])), replace=False)
        for f in features:
            for t in np.unique(X[:, f])[:-1]:
                m = X[:, f] <= t
                cost = m.sum() * gini(y[m]) + (~m).sum() * gini(y[~m])
                if best is None or cost < best[0]:
                    best = cost, f, t, m
    if best is None:
        return {"predict": Counter(y).most_common(1)[0][0]}
    _, f, t, m = best
    left, right = grow(X[m], y[m], depth - 1, rng), grow(X[~m], y[~m], depth - 1, rng)
    return {"feature": f, "threshold": t, "candidates": features, "left": left, "right": right}


def one(node, x):
    while "feature" in node:
        node = node["left"] if x[node["feature"]] <= node["threshold"] else node["right"]
    return node["predict"]


def random_forest(X, y, X_query, n_trees, max_depth, seed):
    forest = []
    for _ in range(n_trees):
        rng = np.random.default_rng(seed)
        rows = rng.choice(len(y), len(y))
        forest.append({"rows": rows, "tree": grow(X[rows], y[rows], max_depth, rng)})
    votes = [Counter(one(each["tree"], x) for each in forest) for x in X_query]
    return [vote.most_common(1)[0][0] for vote in votes], forest
