# mistakes: columns-from-values
import numpy as np


def one_hot(train, values):
    names, codes = np.unique(values, return_inverse=True)
    return np.eye(len(names))[codes]
