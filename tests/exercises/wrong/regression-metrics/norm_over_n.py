# mistakes: misplaced-root
import numpy as np


def regression_metrics(y_true, y_pred):
    d = y_pred - y_true
    return abs(d).mean(), d @ d / len(d), np.linalg.norm(d) / len(d)
