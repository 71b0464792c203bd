# mistakes: softmax-across-rows
import numpy as np


def mlp_forward(X, weights, biases):
    a = X
    for i in range(len(weights)):
        z = np.dot(a, weights[i]) + biases[i]
        a = np.where(z > 0, z, 0)
    e = np.exp(z - np.max(z))
    return e / np.sum(e)
