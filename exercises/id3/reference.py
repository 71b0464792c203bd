import math
from collections import Counter


def entropy(labels):
    shares = [count / len(labels) for count in Counter(labels).values()]
    return -sum(p * math.log2(p) for p in shares)


def weights(branches):
    return [len(branch) / sum(map(len, branches)) for branch in branches]


def gain(rows, feature):
    by_category = {}
    for row, label in rows:
        by_category.setdefault(row[feature], []).append(label)
    branches = list(by_category.values())
    remainder = sum(w * entropy(b) for w, b in zip(weights(branches), branches, strict=True))
    return entropy([label for _, label in rows]) - remainder


def best_feature(rows, features):
    return max(features, key=lambda feature: gain(rows, feature))


def majority(rows):
    return Counter(label for _, label in rows).most_common(1)[0][0]


def empty_branch(rows, table):
    return {"predict": majority(rows)}


def features_below(features, used):
    return [feature for feature in features if feature != used]


def grow(rows, features, table):
    node = {"predict": majority(rows)}
    if not features or len({label for _, label in rows}) == 1:
        return node
    feature = best_feature(rows, features)
    below, branches = features_below(features, feature), {}
    for category in sorted({row[feature] for row, _ in table}):
        part = [(row, label) for row, label in rows if row[feature] == category]
        branches[category] = grow(part, below, table) if part else empty_branch(rows, table)
    return {"feature": feature, **node, "branches": branches}


def no_branch(node, root):
    return node["predict"]


def classify(root, row):
    node = root
    while "feature" in node:
        if row[node["feature"]] not in node["branches"]:
            return no_branch(node, root)
        node = node["branches"][row[node["feature"]]]
    return node["predict"]


def id3(X, y, X_query):
    table = list(zip(X.tolist(), y.tolist(), strict=True))
    tree = grow(table, list(range(len(X.T))), table)
    return [classify(tree, row) for row in X_query.tolist()], tree
