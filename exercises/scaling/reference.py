import numpy as np


def standard(X):
    return X.mean(axis=0), X.std(axis=0)


def min_max(X):
    return X.min(axis=0), np.ptp(X, axis=0)


def fit(X, method):
    """Each column's centre and spread."""
    return standard(X) if method == "standard" else min_max(X)


def transform(X, centre, spread):
    return (X - centre) / np.where(spread == 0, 1, spread)


def scale(X_train, X_test, method):
    centre, spread = fit(X_train, method)
    return transform(X_train, centre, spread), transform(X_test, centre, spread)
