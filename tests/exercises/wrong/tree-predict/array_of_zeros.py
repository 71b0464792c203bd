# mistakes: integer-labels-only
import numpy as np


def tree_predict(tree, X):
    out = np.zeros(len(X))
    if "predict" in tree:
        out[:] = tree["predict"]
    else:
        mask = X[:, tree["feature"]] <= tree["threshold"]
        out[mask] = tree_predict(tree["left"], X[mask])
        out[~mask] = tree_predict(tree["right"], X[~mask])
    return out
