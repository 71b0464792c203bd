import numpy as np


def impurity(y):
    p = np.unique(y, return_counts=True)[1] / len(y)
    return 1 - np.sum(p * p)


def best_split(X, y):
    best, most = None, 1e-12
    for feature, column in enumerate(X.T):
        values = np.unique(column)
        for threshold in (values[:-1] + values[1:]) / 2:
            left = column <= threshold
            share = left.mean()
            gain = impurity(y) - share * impurity(y[left]) - (1 - share) * impurity(y[~left])
            if gain > most:
                best, most = [feature, threshold], gain
    return best
