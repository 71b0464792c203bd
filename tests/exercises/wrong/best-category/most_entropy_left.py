# mistakes: least-gain
import numpy as np


def H(y):
    p = np.unique(y, return_counts=True)[1] / len(y)
    return -np.sum(p * np.log2(p))


def best_category(X, y):
    return np.argmax([sum(np.mean(c == v) * H(y[c == v]) for v in set(c)) for c in X.T])
