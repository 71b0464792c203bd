# mistakes: missing-regulariser
import numpy as np


def svm_train(X, y, C):
    w, b = np.zeros(X.shape[1]), 0.0
    for epoch in range(500):
        pull = y * (y * (X @ w + b) <= 0)
        w = w + pull @ X
        b = b + pull.sum()
    return w, b
