# mistakes: unseen-category
from math import log2


def information(labels):
    return -sum(log2(labels.count(label) / len(labels)) for label in labels)


def subset(rows, f, value):
    return [row for row in rows if row[f] == value]


def make(rows, columns):
    labels = [row[-1] for row in rows]
    tree = {"predict": max(labels, key=labels.count)}
    if columns and information(labels) > 0:
        scores = dict.fromkeys(columns, 0)
        for f in columns:
            for value in {row[f] for row in rows}:
                scores[f] += information([row[-1] for row in subset(rows, f, value)])
        tree["feature"] = f = min(scores, key=scores.get)
        tree["branches"] = {r[f]: make(subset(rows, f, r[f]), columns - {f}) for r in rows}
    return tree


def ask(tree, x):
    return ask(tree["branches"][x[tree["feature"]]], x) if "feature" in tree else tree["predict"]


def id3(X, y, X_query):
    tree = make([[*x, label] for x, label in zip(X, y)], set(range(X.shape[1])))
    return [ask(tree, x) for x in X_query], tree
