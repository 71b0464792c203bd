# mistakes: missing-one-minus integer-labels-only
import numpy as np


def gini(labels):
    if len(labels) == 0:
        return 0
    return np.square(np.bincount(labels) / len(labels)).sum()
