import numpy as np


def proportions(labels):
    return np.unique(labels, return_counts=True)[1] / len(labels)


def share_predicted_right(p):
    return np.max(p)


def misclassification_error(labels):
    if len(labels) == 0:
        return 0.0
    return 1 - share_predicted_right(proportions(labels))
