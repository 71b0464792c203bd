# mistakes: unweighted-logs
import numpy as np


def entropy(labels):
    p = np.unique(labels, return_counts=True)[1] / len(labels)
    return -np.log2(p).sum()
