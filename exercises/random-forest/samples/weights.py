import numpy as np


def random_forest(X, y, X_query, n_trees, max_depth, seed):
    """Counts each row's copies, gives each tree a stream, and draws again if it cannot split."""
    classes, codes = np.unique(y, return_inverse=True)
    n, p = X.shape
    votes = np.zeros((len(X_query), len(classes)))

    def grow(rng, rows, counts, queries, depth):
        total = counts[rows].sum(axis=0)
        if depth == max_depth or total.max() == total.sum() or (X[rows] == X[rows[0]]).all():
            votes[queries, total.argmax()] += 1
            return {"predict": classes[total.argmax()]}
        usable = np.array(False)
        while not usable.any():
            drawn = np.sort(rng.random(p).argsort()[: int(p**0.5)])
            order = rows[X[rows][:, drawn].argsort(axis=0)]
            usable = np.diff(X[order, drawn], axis=0) > 0
        left = counts[order].cumsum(axis=0)[:-1]
        purity = sum((side**2).sum(axis=2) / side.sum(axis=2) for side in (left, total - left))
        at, column = np.unravel_index((purity * usable).argmax(), purity.shape)
        feature = drawn[column]
        threshold = X[order[at, column], feature]
        low = X_query[:, feature] <= threshold
        return {
            "feature": feature,
            "threshold": threshold,
            "candidates": drawn,
            "right": grow(rng, order[at + 1 :, column], counts, queries & ~low, depth + 1),
            "left": grow(rng, order[: at + 1, column], counts, queries & low, depth + 1),
        }

    forest = []
    for rng in np.random.default_rng(seed).spawn(n_trees):
        copies = rng.multinomial(n, np.full(n, 1 / n))
        counts = np.eye(len(classes))[codes] * copies[:, None]
        tree = grow(rng, np.flatnonzero(copies), counts, np.full(len(X_query), True), 0)
        forest.append({"tree": tree, "rows": np.repeat(np.arange(n), copies)})
    return classes[votes.argmax(axis=1)], forest
