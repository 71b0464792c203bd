import numpy as np


def forward(X, weights, biases):
    """Each layer's input, and the probabilities."""
    inputs = [X]
    for W, b in zip(weights, biases, strict=True):
        Z = inputs[-1] @ W + b
        inputs.append(np.maximum(0, Z))
    return inputs[:-1], np.exp(Z - np.logaddexp.reduce(Z, axis=1, keepdims=True))


def last_gradient(P, y):
    return (P - np.eye(P.shape[1])[y]) / len(y)


def bias_gradient(D):
    return D.sum(axis=0)


def through_weights(D, W):
    return D @ W.T


def through_relu(D, H):
    return D * (H > 0)


def mlp_gradients(X, y, weights, biases):
    inputs, P = forward(X, weights, biases)
    D = last_gradient(P, y)
    weight_gradients, bias_gradients = [], []
    for layer, H in reversed(list(enumerate(inputs))):
        weight_gradients.insert(0, H.T @ D)
        bias_gradients.insert(0, bias_gradient(D))
        if layer:
            D = through_relu(through_weights(D, weights[layer]), H)
    return weight_gradients, bias_gradients
