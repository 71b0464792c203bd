def squared_error(values):
    mean = sum(values) / len(values)
    return sum((value - mean) ** 2 for value in values)


def regression_tree(X, y, max_depth, min_leaf):
    targets = y.tolist()
    best, least = None, squared_error(targets) - 1e-9
    for feature in range(X.shape[1] if max_depth > 0 else 0):
        pairs = list(zip(X[:, feature].tolist(), targets, strict=True))
        for threshold, _ in pairs:
            left = [target for value, target in pairs if value <= threshold]
            right = [target for value, target in pairs if value > threshold]
            if len(left) >= min_leaf and len(right) >= min_leaf:
                error = squared_error(left) + squared_error(right)
                if error <= least:
                    best, least = {"feature": feature, "threshold": threshold}, error
    if best is None:
        return {"predict": round(sum(targets) / len(targets), 4)}
    mask = X[:, best["feature"]] <= best["threshold"]
    best["left"] = regression_tree(X[mask], y[mask], max_depth - 1, min_leaf)
    best["right"] = regression_tree(X[~mask], y[~mask], max_depth - 1, min_leaf)
    return best
