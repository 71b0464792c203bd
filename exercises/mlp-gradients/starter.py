import numpy as np


def mlp_gradients(X, y, weights, biases):
    """Return the mean cross-entropy's gradients: a list for the weights, one for the biases."""
    raise NotImplementedError
