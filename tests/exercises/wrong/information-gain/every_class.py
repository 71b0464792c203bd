# mistakes: log-of-zero
import numpy as np


def information_gain(labels, groups):
    def H(y):
        p = np.array([np.mean(y == c) for c in np.unique(labels)])
        return -np.sum(p * np.log2(p))

    return H(labels) - sum(np.mean(groups == g) * H(labels[groups == g]) for g in set(groups))
