# mistakes: unseen-as-known
import numpy as np


def one_hot(train, values):
    names = np.unique(train)
    return np.eye(len(names), dtype=int)[[np.argmax(names == v) for v in values]]
