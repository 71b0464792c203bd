import numpy as np

from ..shared.tree_oracles import regions


def tree_predict(tree, X):
    predictions = np.empty(len(X), dtype=object)
    for node, inside in regions(tree, X):
        if "feature" not in node:
            predictions[inside] = node["predict"]
    return predictions
