import numpy as np


def variance(targets):
    return np.mean((targets - targets.mean()) ** 2)


def weights(branches):
    sizes = np.array([len(branch) for branch in branches])
    return sizes / sizes.sum()


def fall(before, after):
    return before - after


def variance_reduction(targets, groups):
    branches = [targets[groups == group] for group in np.unique(groups)]
    after = np.dot(weights(branches), [variance(branch) for branch in branches])
    # Rounded, so that a split which gains nothing on paper gains nothing here.
    return round(fall(variance(targets), after), 12)
