# mistakes: natural-log missing-minus
import numpy as np


def entropy(labels):
    p = np.unique(labels, return_counts=True)[1] / len(labels)
    return np.dot(p, np.log(p))
