import numpy as np


def entropy(labels):
    n = labels.size
    if n == 0:
        return 0
    counts = np.bincount(np.unique(labels, return_inverse=True)[1])
    return np.float32((np.log(n) - counts @ np.log(counts) / n) / np.log(2))
