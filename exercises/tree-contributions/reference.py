from itertools import pairwise


def goes_left(node, row):
    return row[node["feature"]] <= node["threshold"]


def visited(node, x):
    if "feature" not in node:
        return [node]
    return [node, *visited(node["left"] if goes_left(node, x) else node["right"], x)]


def credits(path):
    return [(up["feature"], down["predict"] - up["predict"]) for up, down in pairwise(path)]


def totals(changes, features):
    contributions = [0.0] * features
    for feature, change in changes:
        contributions[feature] += change
    return contributions


def bias(path):
    return path[0]["predict"]


def tree_contributions(tree, x):
    path = visited(tree, x)
    return bias(path), totals(credits(path), len(x))
