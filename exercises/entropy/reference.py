import numpy as np


def proportions(labels):
    return np.unique(labels, return_counts=True)[1] / len(labels)


def surprise(p):
    return -np.log2(p)


def entropy(labels):
    if len(labels) == 0:
        return 0.0
    p = proportions(labels)
    return np.sum(p * surprise(p))
