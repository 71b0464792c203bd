# mistakes: integer-labels-only
import numpy as np


def entropy(labels):
    labels = labels.astype(int)
    p = np.unique(labels, return_counts=True)[1] / len(labels)
    return -p @ np.log2(p)
