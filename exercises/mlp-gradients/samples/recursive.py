import numpy as np


def backward(H, y, layers):
    (W, b), *later = layers
    Z = H.dot(W) + b
    if later:
        D, gradients = backward(Z.clip(0), y, later)
        D[Z <= 0] = 0
    else:
        D, gradients = np.exp(Z) / np.exp(Z).sum(1)[:, None], []
        D[np.arange(len(y)), y] -= 1
    return D.dot(W.T), [(H.T.dot(D) / len(y), D.mean(0, keepdims=True)), *gradients]


def mlp_gradients(X, y, weights, biases):
    _, gradients = backward(X, y, list(zip(weights, biases, strict=True)))
    return tuple(zip(*gradients, strict=True))
