import numpy as np
from scipy.linalg import lstsq


def svm_margin(X, y, w, b):
    """By geometry: the shortest move that takes each row onto the hyperplane."""
    moves = lstsq(w[None], -(X @ w + b)[None])[0].T
    distance = np.hypot.reduce(np.abs(moves), axis=1) * np.where(y * (moves @ w) < 0, 1, -1)
    return distance.min(), np.flatnonzero(np.isclose(distance, distance.min()))
