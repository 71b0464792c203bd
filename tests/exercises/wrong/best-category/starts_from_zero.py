# mistakes: no-gain-no-answer
import numpy as np


def H(y):
    p = np.unique(y, return_counts=True)[1] / len(y)
    return -np.sum(p * np.log2(p))


def best_category(X, y):
    best, most = None, 0
    for j, c in enumerate(X.T):
        gain = H(y) - sum(np.mean(c == v) * H(y[c == v]) for v in set(c))
        if gain > most:
            best, most = j, gain
    return best
