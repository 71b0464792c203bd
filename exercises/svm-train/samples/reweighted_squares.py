import numpy as np


def svm_train(X, y, C):
    """Majorisation: bound each hinge by a parabola that touches it, solve that, and repeat."""
    rows = y[:, None] * np.column_stack([X, np.ones(len(X))])
    penalty = np.diag([1.0] * X.shape[1] + [0.0])
    reach = np.ones(len(X))
    for _ in range(60):
        pull = rows.T * (C / (2 * reach))
        plane = np.linalg.solve(penalty + pull @ rows, pull @ (1 + reach))
        reach = np.abs(1 - rows @ plane) + 1e-3
    return plane[:-1], plane[-1]
