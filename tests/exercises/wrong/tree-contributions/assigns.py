# mistakes: overwrites-feature
import numpy as np


def tree_contributions(tree, x):
    out, node = np.zeros_like(x), tree
    while "feature" in node:
        j = node["feature"]
        child = node["left"] if x[j] <= node["threshold"] else node["right"]
        out[j] = child["predict"] - node["predict"]
        node = child
    return tree["predict"], out
