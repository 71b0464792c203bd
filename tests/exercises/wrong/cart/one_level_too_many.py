# mistakes: depth-off-by-one
import numpy as np


def gini(y):
    _, counts = np.unique(y, return_counts=True)
    return 1.0 - np.sum((counts / len(y)) ** 2)


def cart(X, y, max_depth, depth=0):
    values, counts = np.unique(y, return_counts=True)
    leaf = {"predict": values[np.argmax(counts)]}
    if depth > max_depth or len(values) == 1:
        return leaf
    best = None
    for j in range(X.shape[1]):
        for t in np.unique(X[:, j])[:-1]:
            m = X[:, j] <= t
            score = m.mean() * gini(y[m]) + (1 - m.mean()) * gini(y[~m])
            if best is None or score < best[0]:
                best = (score, j, t, m)
    if best is None:
        return leaf
    _, j, t, m = best
    left = cart(X[m], y[m], max_depth, depth + 1)
    right = cart(X[~m], y[~m], max_depth, depth + 1)
    return {"feature": j, "threshold": t, "left": left, "right": right}
