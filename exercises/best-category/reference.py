import math
from collections import Counter


def entropy(labels):
    return sum(n * math.log2(len(labels) / n) for n in Counter(labels).values()) / len(labels)


def weights(branches):
    rows = sum(map(len, branches))
    return [len(branch) / rows for branch in branches]


def remainder(branches):
    return sum(w * entropy(each) for w, each in zip(weights(branches), branches, strict=True))


def gain(column, labels):
    branches = {}
    for value, label in zip(column, labels, strict=True):
        branches.setdefault(value, []).append(label)
    return entropy(labels) - remainder(list(branches.values()))


def candidates(columns):
    return range(len(columns))


def best_category(X, y):
    columns, labels = X.T.tolist(), y.tolist()
    # Rounded, so that columns which tie on paper tie here too.
    return max(candidates(columns), key=lambda at: round(gain(columns[at], labels), 12))
