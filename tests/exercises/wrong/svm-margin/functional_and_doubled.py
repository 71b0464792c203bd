# mistakes: score-not-distance full-width
import numpy as np


def svm_margin(X, y, w, b):
    d = [label * (np.dot(w, x) + b) for x, label in zip(X, y)]
    return 2 * min(d), [i for i in range(len(d)) if np.isclose(d[i], min(d))]
