# mistakes: exact-equality
import numpy as np


def svm_margin(X, y, w, b):
    d = [label * (np.dot(w, x) + b) / np.sqrt(np.dot(w, w)) for x, label in zip(X, y)]
    return min(d), [i for i in range(len(d)) if d[i] == min(d)]
