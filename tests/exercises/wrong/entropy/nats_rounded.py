# mistakes: natural-log rounded
import numpy as np


def entropy(labels):
    p = np.unique(labels, return_counts=True)[1] / len(labels)
    return round(-np.dot(p, np.log(p)), 2)
