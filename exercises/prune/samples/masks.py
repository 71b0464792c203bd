import numpy as np


def smallest_and_errors(node, X, y):
    leaf = {"predict": node["predict"]}, np.count_nonzero(y != node["predict"])
    if "left" not in node:
        return leaf
    high = X[:, node["feature"]] > node["threshold"]
    left, left_errors = smallest_and_errors(node["left"], X[~high], y[~high])
    right, right_errors = smallest_and_errors(node["right"], X[high], y[high])
    if left_errors + right_errors >= leaf[1]:
        return leaf
    question = {key: node[key] for key in ("feature", "threshold")}
    return question | {"left": left, "right": right}, left_errors + right_errors


def prune(tree, X_val, y_val):
    return smallest_and_errors(tree, X_val, y_val)[0]
