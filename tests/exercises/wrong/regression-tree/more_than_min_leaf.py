# mistakes: min-leaf-strict
import numpy as np


def regression_tree(X, y, max_depth, min_leaf):
    best, best_gain = None, 1e-9
    for j in range(X.shape[1] if max_depth > 0 else 0):
        for t in X[:, j]:
            m = X[:, j] <= t
            a, b = y[m], y[~m]
            if len(a) <= min_leaf or len(b) <= min_leaf:
                continue
            gain = np.var(y) - (len(a) * np.var(a) + len(b) * np.var(b)) / len(y)
            if gain > best_gain:
                best, best_gain = (j, t, m), gain
    if best is None:
        return {"predict": np.mean(y)}
    j, t, m = best
    return {
        "feature": j,
        "threshold": t,
        "left": regression_tree(X[m], y[m], max_depth - 1, min_leaf),
        "right": regression_tree(X[~m], y[~m], max_depth - 1, min_leaf),
    }
