# mistakes: log-of-zero integer-labels-only
import numpy as np


def entropy(labels):
    if len(labels) == 0:
        return 0
    p = np.bincount(labels) / len(labels)
    return -np.sum(p * np.log2(p))
