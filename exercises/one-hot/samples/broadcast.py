import numpy as np


def one_hot(train, values):
    return values[:, None] == np.unique(train)
