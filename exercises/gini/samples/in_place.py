import numpy as np


def gini(labels):
    labels.sort()
    starts = np.flatnonzero(labels[1:] != labels[:-1]) + 1
    runs = np.diff([0, *starts, len(labels)])
    return np.array((len(labels) ** 2 - runs @ runs) / max(len(labels), 1) ** 2)
