# mistakes: unseen-crashes unsorted-columns
import numpy as np


def one_hot(train, values):
    index = {}
    for c in train:
        if c not in index:
            index[c] = len(index)
    out = np.zeros((len(values), len(index)))
    for i, v in enumerate(values):
        out[i, index[v]] = 1
    return out
