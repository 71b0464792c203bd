# mistakes: counts-not-proportions missing-one-minus
from collections import Counter


def gini(labels):
    return sum(n**2 for n in Counter(labels).values())
