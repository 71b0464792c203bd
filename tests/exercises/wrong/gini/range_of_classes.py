# mistakes: integer-labels-only
import numpy as np


def gini(labels):
    if len(labels) == 0:
        return 0
    g = 1
    for c in range(len(set(labels))):
        g -= np.mean(labels == c) ** 2
    return g
