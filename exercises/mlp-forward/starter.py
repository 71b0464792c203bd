import numpy as np


def mlp_forward(X, weights, biases):
    """Return each row's class probabilities: ReLU in the hidden layers, softmax at the end."""
    raise NotImplementedError
