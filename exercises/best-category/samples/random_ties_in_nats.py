import numpy as np


def entropy(*columns):
    p = np.unique(np.column_stack(columns), axis=0, return_counts=True)[1] / len(columns[0])
    return -p @ np.log(p)


def best_category(X, y):
    gains = np.array([entropy(y) + entropy(column) - entropy(column, y) for column in X.T])
    return np.random.choice(np.flatnonzero(gains > gains.max() - 1e-12))
