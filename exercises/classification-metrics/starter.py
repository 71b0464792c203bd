import numpy as np


def classification_metrics(y_true, y_pred, positive):
    """Return (accuracy, precision, recall), the last two for the class `positive`."""
    raise NotImplementedError
