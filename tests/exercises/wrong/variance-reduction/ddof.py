# mistakes: sample-variance
import numpy as np


def variance_reduction(targets, groups):
    left = 0
    for g in np.unique(groups):
        left += np.mean(groups == g) * np.var(targets[groups == g], ddof=1)
    return np.var(targets, ddof=1) - left
