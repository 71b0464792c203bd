# mistakes:
import numpy as np


def entropy(labels):
    if len(labels) == 0:
        return 0
    p = np.unique(labels, return_counts=True)[1] / len(labels)
    return 1 - p @ p
