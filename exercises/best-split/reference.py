from collections import Counter
from itertools import pairwise


def impurity(labels):
    return 1 - sum((count / len(labels)) ** 2 for count in Counter(labels).values())


def weights(left, right):
    rows = len(left) + len(right)
    return len(left) / rows, len(right) / rows


def cost(left, right):
    left_weight, right_weight = weights(left, right)
    return left_weight * impurity(left) + right_weight * impurity(right)


def thresholds(column):
    return [(low + high) / 2 for low, high in pairwise(sorted(set(column)))]


def candidates(columns):
    return [(feature, t) for feature, column in enumerate(columns) for t in thresholds(column)]


def sides(column, labels, threshold):
    left, right = [], []
    for value, label in zip(column, labels, strict=True):
        (left if value <= threshold else right).append(label)
    return left, right


def best_split(X, y):
    columns, labels = X.T.tolist(), y.tolist()

    def cost_of(split):
        feature, threshold = split
        # Rounded, so that splits which tie on paper tie here too.
        return round(cost(*sides(columns[feature], labels, threshold)), 12)

    return min(candidates(columns), key=cost_of, default=None)
