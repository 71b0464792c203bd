# mistakes: empty-input integer-labels-only
import numpy as np


def misclassification_error(labels):
    return 1 - np.bincount(labels).max() / len(labels)
