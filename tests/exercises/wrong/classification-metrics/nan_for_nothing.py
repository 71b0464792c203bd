# mistakes: zero-denominator
import numpy as np


def classification_metrics(y_true, y_pred, positive):
    right = y_true == y_pred
    return right.mean(), right[y_pred == positive].mean(), right[y_true == positive].mean()
