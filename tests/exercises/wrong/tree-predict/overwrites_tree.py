# mistakes: no-return-to-root
import numpy as np


def tree_predict(tree, X):
    out = []
    for i in range(X.shape[0]):
        while "left" in tree:
            tree = tree["left"] if X[i, tree["feature"]] <= tree["threshold"] else tree["right"]
        out.append(tree["predict"])
    return np.array(out)
