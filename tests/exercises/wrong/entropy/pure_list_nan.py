# mistakes: log-of-zero binary-only
import numpy as np


def entropy(labels):
    if len(labels) == 0:
        return 0
    p = labels.mean()
    return -p * np.log2(p) - (1 - p) * np.log2(1 - p)
