# mistakes: natural-log unweighted-branches
import numpy as np


def H(y):
    p = np.unique(y, return_counts=True)[1] / len(y)
    return -(p * np.log(p)).sum()


def information_gain(labels, groups):
    return H(labels) - np.mean([H(labels[groups == g]) for g in set(groups)])
