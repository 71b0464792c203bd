import numpy as np


def scores(X, w, b):
    return X @ w + b


def signed(score, y):
    return y * score


def length(w, b):
    return np.linalg.norm(w)


def closest(distance):
    return np.flatnonzero(distance - distance.min() < 1e-6)


def svm_margin(X, y, w, b):
    distance = signed(scores(X, w, b), y) / length(w, b)
    return distance.min(), closest(distance)
