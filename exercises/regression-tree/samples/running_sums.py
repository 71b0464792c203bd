import numpy as np


def regression_tree(X, y, max_depth, min_leaf):
    """Splits on even where there is nothing to gain."""
    node, n = {"predict": np.mean(y), "rows": len(y)}, len(y)
    if max_depth == 0 or n < 2 * min_leaf:
        return node
    order = np.argsort(X, axis=0)
    values = np.take_along_axis(X, order, axis=0)
    sums, sizes = np.cumsum(y[order], axis=0)[:-1], np.arange(1, n)[:, None]
    score = sums**2 / sizes + (y.sum() - sums) ** 2 / (n - sizes)
    score[(values[1:] == values[:-1]) | (np.minimum(sizes, n - sizes) < min_leaf)] = -1
    if score.max() < 0:
        return node
    at, feature = np.unravel_index(score.argmax(), score.shape)
    for side, rows in zip(("left", "right"), np.split(order[:, feature], [at + 1]), strict=True):
        node[side] = regression_tree(X[rows], y[rows], max_depth - 1, min_leaf)
    return node | {"feature": feature, "threshold": values[at, feature]}
