import numpy as np


def classification_metrics(y_true, y_pred, positive):
    classes = np.unique([*y_true, *y_pred, positive])
    matrix = np.zeros((len(classes), len(classes)))
    np.add.at(matrix, (classes.searchsorted(y_true), classes.searchsorted(y_pred)), 1)
    at = classes.searchsorted(positive)
    parts = np.array([matrix.trace(), matrix[at, at], matrix[at, at]])
    return np.nan_to_num(parts / [matrix.sum(), matrix[:, at].sum(), matrix[at].sum()])
