# mistakes: empty-input
from collections import Counter


def gini(labels):
    squares = sum(n * n for n in Counter(labels).values())
    return 1 - squares / len(labels) ** 2
