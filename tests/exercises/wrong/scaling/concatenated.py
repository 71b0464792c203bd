# mistakes: fitted-on-both
import numpy as np


def scale(X_train, X_test, method):
    X = np.concatenate([X_train, X_test])
    for column in X.T:
        column -= column.mean() if method == "standard" else column.min()
        column /= (column.std() if method == "standard" else column.max()) or 1
    return np.split(X, [len(X_train)])
