import numpy as np


def sums(inputs, W, b):
    return inputs @ W + b


def hidden_layer(inputs, W, b):
    return np.maximum(0, sums(inputs, W, b))


def last_layer(inputs, W, b):
    return sums(inputs, W, b)


def shifted(scores):
    return scores - scores.max(axis=1, keepdims=True)


def totals(powers):
    return powers.sum(axis=1, keepdims=True)


def softmax(scores):
    powers = np.exp(shifted(scores))
    return powers / totals(powers)


def mlp_forward(X, weights, biases):
    *hidden, last = zip(weights, biases, strict=True)
    for W, b in hidden:
        X = hidden_layer(X, W, b)
    return softmax(last_layer(X, *last))
