# mistakes: keeps-unreached
import numpy as np


def predict(node, x):
    while "feature" in node:
        node = node["left"] if x[node["feature"]] <= node["threshold"] else node["right"]
    return node["predict"]


def prune(tree, X_val, y_val):
    if "feature" not in tree or len(y_val) == 0:
        return tree
    m = X_val[:, tree["feature"]] <= tree["threshold"]
    tree["left"] = prune(tree["left"], X_val[m], y_val[m])
    tree["right"] = prune(tree["right"], X_val[~m], y_val[~m])
    right_as_split = sum(predict(tree, x) == label for x, label in zip(X_val, y_val))
    if np.sum(y_val == tree["predict"]) >= right_as_split:
        return {"predict": tree["predict"]}
    return tree
