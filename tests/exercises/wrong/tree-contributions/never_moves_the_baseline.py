# mistakes: change-from-root strict-less-than
def tree_contributions(tree, x):
    bias = previous = tree["predict"]
    parts = [0] * len(x)
    while "threshold" in tree:
        f = tree["feature"]
        tree = tree["left" if x[f] < tree["threshold"] else "right"]
        parts[f] += tree["predict"] - previous
    return bias, parts
