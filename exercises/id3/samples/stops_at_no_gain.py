import numpy as np


def bits(y):
    p = np.unique(y, return_counts=True)[1] / len(y)
    return -np.sum(p * np.log2(p))


def fit(X, y):
    """Keeps no list of columns: one that has been used has nothing more to give."""
    classes, counts = np.unique(y, return_counts=True)
    node = {"predict": np.random.choice(classes[counts == counts.max()])}
    if len(classes) > 1:
        left = [sum(np.mean(c == v) * bits(y[c == v]) for v in set(c)) for c in X.T]
        if min(left) < bits(y) - 1e-12:
            column = X[:, np.argmin(left)]
            node["feature"] = np.argmin(left)
            node["branches"] = {v: fit(X[column == v], y[column == v]) for v in set(column)}
    return node


def id3(X, y, X_query):
    tree, predictions = fit(X, y), []
    for x in X_query:
        node = tree
        while "branches" in node and x[node["feature"]] in node["branches"]:
            node = node["branches"][x[node["feature"]]]
        predictions.append(node["predict"])
    return [np.array(predictions), tree]
