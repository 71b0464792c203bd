import numpy as np


def tree_predict(tree, X):
    if "left" not in tree:
        return np.full(len(X), tree["predict"])
    return np.where(
        X[:, tree["feature"]] <= tree["threshold"],
        tree_predict(tree["left"], X),
        tree_predict(tree["right"], X),
    )
