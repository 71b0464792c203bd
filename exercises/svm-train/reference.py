"""Sequential minimal optimisation, which finds the optimum that answers are held against.

It writes w as a sum of rows times shares. Each share lies between 0 and C × the row's label, and
they add up to 0. A round moves some share between the two rows that disagree most about b.
"""

import numpy as np


def solve(X, y, C):
    products = X @ X.T
    low, high = np.minimum(0, C * y), np.maximum(0, C * y)
    shares = np.zeros(len(y))
    wanted_b = y.astype(float)  # the b that would put each row on its edge of the margin
    for _ in range(5000):
        i = np.where(shares < high, wanted_b, -np.inf).argmax()
        j = np.where(shares > low, wanted_b, np.inf).argmin()
        gap = wanted_b[i] - wanted_b[j]
        if gap < 1e-5:
            break
        effect = products[i] - products[j]
        move = min(high[i] - shares[i], shares[j] - low[j], gap / max(effect[i] - effect[j], 1e-12))
        shares[i] += move
        shares[j] -= move
        wanted_b -= move * effect
    return shares @ X, wanted_b[[i, j]].mean()


def svm_train(X, y, C):
    return solve(X, y, C)
