import numpy as np


def regression_metrics(y_true, y_pred):
    y_pred -= y_true
    rmse = np.linalg.norm(y_pred) / np.sqrt(y_pred.size)
    return np.array([np.linalg.norm(y_pred, 1) / y_pred.size, rmse**2, rmse])
