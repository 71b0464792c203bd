import math


def mlp_forward(X, weights, biases):
    result = []
    for values in X:
        for layer in range(len(weights)):
            sums = []
            for unit in range(len(biases[layer])):
                total = biases[layer][unit]
                for i in range(len(values)):
                    total += values[i] * weights[layer][i][unit]
                sums.append(total)
            values = [max(total, 0) for total in sums]
        powers = [math.exp(score - max(sums)) for score in sums]
        result.append([power / sum(powers) for power in powers])
    return result
