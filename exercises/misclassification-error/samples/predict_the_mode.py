from statistics import mode

import numpy as np


def misclassification_error(labels):
    return np.mean(labels != mode(labels), dtype=np.float32) if labels.size else 0.0
