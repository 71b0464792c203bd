# mistakes: rounded empty-input
import numpy as np


def gini(labels):
    _, n = np.unique(labels, return_counts=True)
    return np.round(1 - ((n / n.sum()) ** 2).sum(), 3)
