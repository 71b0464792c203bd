import math


def mlp_gradients(X, y, weights, biases):
    for_weights = [[[0.0] * len(row) for row in W] for W in weights]
    for_biases = [[0.0] * len(b) for b in biases]
    for row, label in zip(X, y, strict=True):
        inputs = [list(row)]
        for W, b in zip(weights, biases, strict=True):
            sums = [
                b[j] + sum(h * W[i][j] for i, h in enumerate(inputs[-1])) for j in range(len(b))
            ]
            inputs.append([max(z, 0) for z in sums])
        total = sum(math.exp(z) for z in sums)
        error = [(math.exp(z) / total - (j == label)) / len(X) for j, z in enumerate(sums)]
        for layer in reversed(range(len(weights))):
            earlier = [0.0] * len(inputs[layer])
            for j in range(len(error)):
                for_biases[layer][j] += error[j]
                for i, h in enumerate(inputs[layer]):
                    for_weights[layer][i][j] += h * error[j]
                    if h > 0:
                        earlier[i] += weights[layer][i][j] * error[j]
            error = earlier
    return for_weights, for_biases
