import numpy as np


def centre(values):
    return np.mean(values)


def mean_deviation(values):
    return np.mean(np.abs(values - centre(values)))
