import numpy as np


def svm_margin(X, y, w, b):
    scale = (w @ w) ** -0.5
    height = X.dot(w * scale) + b * scale
    distance = np.where(y > 0, height, -height)
    order = np.argsort(distance)
    count = np.searchsorted(distance[order], distance[order[0]] + 5e-4)
    return [round(distance[order[0]], 4), order[:count][::-1]]
