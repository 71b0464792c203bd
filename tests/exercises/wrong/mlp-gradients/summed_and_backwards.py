# mistakes: sum-not-mean reversed-layers
import numpy as np


def mlp_gradients(X, y, weights, biases):
    a, z = [X], []
    for W, b in zip(weights, biases):
        z.append(a[-1].dot(W) + b)
        a.append(z[-1].clip(0))
    delta = np.exp(z[-1]) / np.exp(z[-1]).sum(1, keepdims=True)
    delta -= np.eye(len(biases[-1]))[y]
    dW, db = [], []
    for i in range(len(weights) - 1, -1, -1):
        dW.append(a[i].T.dot(delta))
        db.append(delta.sum(0))
        if i > 0:
            delta = delta.dot(weights[i].T) * (z[i - 1] > 0)
    return dW, db
