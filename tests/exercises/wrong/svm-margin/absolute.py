# mistakes: unsigned-distance
import numpy as np


def svm_margin(X, y, w, b):
    d = [abs(np.dot(w, x) + b) / np.sqrt(np.dot(w, w)) for x, label in zip(X, y)]
    return min(d), [i for i in range(len(d)) if np.isclose(d[i], min(d))]
