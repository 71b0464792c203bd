import numpy as np


def mlp_forward(X, weights, biases):
    Z = np.dot(X, weights.pop(0)) + biases.pop(0)
    if weights:
        return mlp_forward(Z * (Z > 0), weights, biases)
    return np.exp(Z - np.logaddexp.reduce(Z, axis=1)[:, None])
