import numpy as np


def entropy(labels):
    p = np.array([np.mean(labels == label) for label in set(labels)])
    return -np.dot(p, np.log2(p + 1e-6))
