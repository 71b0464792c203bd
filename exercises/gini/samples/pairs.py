import numpy as np


def gini(labels):
    differ = labels[:, None] != labels[None, :]
    return np.float32(differ.mean()) if labels.size else -0.0
