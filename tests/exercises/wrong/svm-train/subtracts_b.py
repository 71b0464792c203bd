# mistakes: bias-sign
import numpy as np


def svm_train(X, y, C):
    w, b, lr = np.zeros(X.shape[1]), 0.0, 0.2
    for epoch in range(500):
        pull = y * (y * (X @ w - b) < 1)
        w = w - lr * (w - C * pull @ X)
        b = b - lr * C * pull.sum()
        lr *= 0.985
    return w, b
