import numpy as np


def regression_metrics(y_true, y_pred):
    """Return (mae, mse, rmse)."""
    raise NotImplementedError
