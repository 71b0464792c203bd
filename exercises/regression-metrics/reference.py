import numpy as np


def mean(values):
    return np.sum(values) / len(values)


def mean_absolute(errors):
    return mean(np.abs(errors))


def mean_square(errors):
    return mean(errors**2)


def root_mean_square(errors):
    return np.sqrt(mean_square(errors))


def regression_metrics(y_true, y_pred):
    errors = y_true - y_pred
    return mean_absolute(errors), mean_square(errors), root_mean_square(errors)
