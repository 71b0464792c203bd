# mistakes: shared-column-list
from collections import Counter

import numpy as np


def H(y):
    p = np.array(list(Counter(y).values())) / len(y)
    return -(p * np.log2(p)).sum()


def build(X, y, attributes):
    node = {"predict": Counter(y).most_common(1)[0][0]}
    if len(set(y)) == 1 or len(attributes) == 0:
        return node
    rest = [
        sum((X[:, a] == v).mean() * H(y[X[:, a] == v]) for v in set(X[:, a])) for a in attributes
    ]
    best = attributes[np.argmin(rest)]
    attributes.remove(best)
    node["feature"], node["branches"] = best, {}
    for v in np.unique(X[:, best]):
        node["branches"][v] = build(X[X[:, best] == v], y[X[:, best] == v], attributes)
    return node


def id3(X, y, X_query):
    tree = build(X, y, list(range(X.shape[1])))
    out = []
    for x in X_query:
        node = tree
        while "feature" in node:
            node = node["branches"].get(x[node["feature"]], {"predict": node["predict"]})
        out.append(node["predict"])
    return out, tree
