# mistakes: features-per-tree
import random
import statistics


def purity(labels):
    return sum(labels.count(label) for label in labels) / len(labels)


def build(rows, columns, levels):
    labels = [label for _, label in rows]
    options = []
    for c in columns if levels and len(set(labels)) > 1 else []:
        for t in sorted({x[c] for x, _ in rows})[:-1]:
            low = [label for x, label in rows if x[c] <= t]
            high = [label for x, label in rows if x[c] > t]
            options.append((purity(low) + purity(high), c, t))
    if not options:
        return {"predict": statistics.mode(labels)}
    _, c, t = max(options)
    node = {"candidates": columns, "feature": c, "threshold": t}
    node["left"] = build([row for row in rows if row[0][c] <= t], columns, levels - 1)
    node["right"] = build([row for row in rows if row[0][c] > t], columns, levels - 1)
    return node


def ask(node, x):
    if "predict" in node:
        return node["predict"]
    return ask(node["right" if x[node["feature"]] > node["threshold"] else "left"], x)


def random_forest(X, y, X_query, n_trees, max_depth, seed):
    random.seed(seed)
    n, p = X.shape
    forest = []
    for _ in range(n_trees):
        picks = random.choices(range(n), k=n)
        columns = random.sample(range(p), round(p**0.5))
        rows = [(X[i].tolist(), y[i].item()) for i in picks]
        forest.append({"rows": picks, "tree": build(rows, columns, max_depth)})
    return [statistics.mode(ask(t["tree"], x) for t in forest) for x in X_query], forest
