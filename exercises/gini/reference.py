import numpy as np


def proportions(labels):
    return np.unique(labels, return_counts=True)[1] / len(labels)


def chance_of_a_match(p):
    return np.sum(p**2)


def gini(labels):
    if len(labels) == 0:
        return 0.0
    return 1 - chance_of_a_match(proportions(labels))
