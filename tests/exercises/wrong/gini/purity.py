# mistakes: missing-one-minus
from collections import Counter


def gini(labels):
    return sum((n / len(labels)) ** 2 for n in Counter(labels).values())
