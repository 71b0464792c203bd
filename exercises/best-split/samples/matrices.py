import numpy as np


def best_split(X, y):
    classes = (y[:, None] == np.unique(y)).astype(float)
    left = (X.T[:, None, :] <= X.T[:, :, None]) @ classes
    right = classes.sum(axis=0) - left
    usable = right.sum(axis=2) > 0
    if not usable.any():
        return None, None
    purity = sum((s**2).sum(axis=2) / np.maximum(s.sum(axis=2), 1) for s in (left, right))
    feature, row = np.unravel_index(np.argmax(purity * usable), purity.shape)
    return np.array([feature, X[row, feature]])
