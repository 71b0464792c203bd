# mistakes: min-leaf-on-parent
def sse(values):
    return ((values - values.mean()) ** 2).sum()


def regression_tree(X, y, max_depth, min_leaf):
    splits = [(f, t) for f in range(len(X[0])) for t in set(X[:, f]) if t < X[:, f].max()]
    if max_depth == 0 or len(y) < min_leaf or not splits:
        return {"predict": y.mean()}
    f, t = min(splits, key=lambda s: sse(y[X[:, s[0]] <= s[1]]) + sse(y[X[:, s[0]] > s[1]]))
    low = X[:, f] <= t
    left, right = [regression_tree(X[k], y[k], max_depth - 1, min_leaf) for k in (low, ~low)]
    return dict(feature=f, threshold=t, left=left, right=right)
