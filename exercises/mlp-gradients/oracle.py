import numpy as np

STEP = 1e-6


def mlp_gradients(X, y, weights, biases):
    """Central differences of the loss, with nothing of backpropagation in them."""

    def loss():
        scores = X @ weights[0] + biases[0]
        for W, b in zip(weights[1:], biases[1:], strict=True):
            scores = np.maximum(scores, 0) @ W + b
        return np.mean(np.log(np.exp(scores).sum(axis=1)) - scores[range(len(y)), y])

    def slopes(parameters):
        found = np.empty_like(parameters)
        for at, value in np.ndenumerate(parameters):
            parameters[at] = value + STEP
            above = loss()
            parameters[at] = value - STEP
            found[at] = (above - loss()) / (2 * STEP)
            parameters[at] = value
        return found

    return [slopes(W) for W in weights], [slopes(b) for b in biases]
