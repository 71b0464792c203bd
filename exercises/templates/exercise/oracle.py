import numpy as np
from sklearn.metrics import mean_absolute_error


def mean_deviation(values):
    return mean_absolute_error(values, np.full(len(values), sum(values) / len(values)))
