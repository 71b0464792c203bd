# mistakes: unweighted-children
from collections import Counter


def impurity(labels):
    return 1 - sum(n**2 for n in Counter(labels).values()) / len(labels) ** 2


def cart(X, y, max_depth):
    options = []
    if max_depth > 0 and len(set(y)) > 1:
        for f, column in enumerate(X.T):
            for t in sorted(set(column))[:-1]:
                options.append((impurity(y[column <= t]) + impurity(y[column > t]), f, t))
    if not options:
        return {"predict": Counter(y).most_common()[0][0]}
    _, f, t = min(options)
    node = {"feature": f, "threshold": t}
    for side, rows in (("left", X[:, f] <= t), ("right", X[:, f] > t)):
        node[side] = cart(X[rows], y[rows], max_depth - 1)
    return node
