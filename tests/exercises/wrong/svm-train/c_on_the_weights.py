# mistakes: c-misplaced
import numpy as np


def svm_train(X, y, C):
    w, b, lr = np.zeros(X.shape[1]), 0.0, 0.2
    for epoch in range(500):
        pull = y * (y * (X @ w + b) < 1)
        w = w - lr * (C * w - pull @ X)
        b = b + lr * pull.sum()
        lr *= 0.985
    return w, b
