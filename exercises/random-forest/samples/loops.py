import math
import random


def weighted_gini(labels):
    return len(labels) - sum(labels.count(label) ** 2 for label in set(labels)) / len(labels)


def build(rows, depth, max_depth):
    labels = [label for _, label in rows]
    leaf = {"predict": max(labels, key=labels.count)}
    if depth == max_depth or len(set(labels)) == 1:
        return leaf
    p = len(rows[0][0])
    candidates = random.sample(range(p), math.ceil(math.sqrt(p)))
    best, least = None, weighted_gini(labels) - 1e-9
    for f in candidates:
        ordered = sorted(rows, key=lambda row: row[0][f])
        labels = [label for _, label in ordered]
        for i in range(1, len(rows)):
            low, high = ordered[i - 1][0][f], ordered[i][0][f]
            if low < high:
                cost = weighted_gini(labels[:i]) + weighted_gini(labels[i:])
                if cost < least:
                    best, least = (f, (low + high) / 2, ordered[:i], ordered[i:]), cost
    if best is None:
        return leaf
    return {
        "candidates": tuple(candidates),
        "feature": best[0],
        "threshold": best[1],
        "left": build(best[2], depth + 1, max_depth),
        "right": build(best[3], depth + 1, max_depth),
    }


def walk(node, x):
    if "predict" in node:
        return node["predict"]
    return walk(node["left"] if x[node["feature"]] <= node["threshold"] else node["right"], x)


def random_forest(X, y, X_query, n_trees, max_depth, seed):
    random.seed(seed)
    table, forest, predictions = list(zip(X.tolist(), y.tolist(), strict=True)), [], []
    for _ in range(n_trees):
        rows = [random.randrange(len(table)) for _ in table]
        forest.append({"rows": rows, "tree": build([table[i] for i in rows], 0, max_depth)})
    for x in X_query.tolist():
        votes = sorted(walk(member["tree"], x) for member in forest)
        predictions.append(max(reversed(votes), key=votes.count))
    return predictions, forest
