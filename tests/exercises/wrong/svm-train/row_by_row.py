# mistakes: mean-loss
import numpy as np


def svm_train(X, y, C):
    w, b = np.zeros(X.shape[1]), 0
    for epoch in range(150):
        rate = 0.2 * 0.96**epoch
        for x, label in zip(X, y):
            if label * (np.dot(x, w) + b) >= 1:
                w -= rate * w
            else:
                w -= rate * (w - C * label * x)
                b += rate * C * label
    return w, b
