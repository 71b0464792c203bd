import numpy as np


def fast_split(X, y):
    best, most = None, 0
    for feature, column in enumerate(X.T):
        values, place, sizes = np.unique(column, return_inverse=True, return_counts=True)
        on_left = sizes.cumsum()[:-1]
        purity = np.zeros(len(on_left))
        for label in np.unique(y):
            below = np.bincount(place, y == label).cumsum()
            purity += below[:-1] ** 2 / on_left + (below[-1] - below[:-1]) ** 2 / (len(y) - on_left)
        if purity.max(initial=0) > most:
            best, most = [feature, values[purity.argmax()]], purity.max()
    return best
