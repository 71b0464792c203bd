import math


def disorder(labels):
    return -sum(math.log(labels.count(label) / len(labels)) for label in labels)


def build(X, y, rows, unused, default):
    labels = [y[i] for i in rows]
    if not labels:
        return {"predict": default}
    node = {"predict": max(sorted(labels, reverse=True), key=labels.count)}
    if labels.count(labels[0]) == len(labels) or not unused:
        return node
    least = math.inf
    for f in sorted(unused):
        parts = {value: [i for i in rows if X[i][f] == value] for value in {x[f] for x in X}}
        left = sum(disorder([y[i] for i in part]) for part in parts.values())
        if left <= least:
            least, best, best_parts = left, f, parts
    node["feature"], node["branches"] = best, {}
    for value, part in best_parts.items():
        node["branches"][value] = build(X, y, part, unused - {best}, node["predict"])
    return node


def answer(node, x):
    try:
        return answer(node["branches"][x[node["feature"]]], x)
    except KeyError:
        return node["predict"]


def id3(X, y, X_query):
    tree = build(X.tolist(), y.tolist(), range(len(y)), set(range(X.shape[1])), None)
    return [answer(tree, x) for x in X_query], tree
