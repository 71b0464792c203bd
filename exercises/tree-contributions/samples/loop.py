import numpy as np


def tree_contributions(tree, x):
    contributions = np.zeros(len(x))
    node = tree
    while "left" in node:
        feature = node["feature"]
        contributions[feature] -= node["predict"]
        node = node["right"] if x[feature] > node["threshold"] else node["left"]
        contributions[feature] += node["predict"]
    return tree["predict"], contributions
