import random
from collections import Counter
from fractions import Fraction


def spread(labels):
    return len(labels) - Fraction(sum(n * n for n in Counter(labels).values()), len(labels))


def best_split(X, y):
    costs = {}
    for feature, column in enumerate(X.T):
        for value in sorted(set(column))[1:]:
            below = column < value
            costs[feature, value - 1e-7] = spread(y[below].tolist()) + spread(y[~below].tolist())
    if not costs:
        return None
    least = min(costs.values())
    return random.choice([split for split, cost in costs.items() if cost == least])
