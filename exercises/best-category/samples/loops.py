import math


def entropy(labels):
    shares = [labels.count(label) / len(labels) for label in set(labels)]
    return -sum(p * math.log(p, 2) for p in shares)


def best_category(X, y):
    best, least = None, math.inf
    for j in range(len(X[0])):
        left = 0
        for value in set(X[:, j]):
            branch = [y[i] for i in range(len(y)) if X[i][j] == value]
            left += len(branch) / len(y) * entropy(branch)
        if left <= least:
            best, least = j, left
    return best
