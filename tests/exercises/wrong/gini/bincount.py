# mistakes: integer-labels-only
import numpy as np


def gini(labels):
    if len(labels) == 0:
        return 0
    p = np.bincount(labels) / labels.size
    return 1 - p @ p
