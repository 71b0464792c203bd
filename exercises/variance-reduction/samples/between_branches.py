import numpy as np


def variance_reduction(targets, groups):
    _, branch, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    means = np.bincount(branch, weights=targets) / sizes
    return np.average((means - targets.mean()) ** 2, weights=sizes)
