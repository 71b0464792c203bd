# mistakes: counts-not-proportions
from collections import Counter


def gini(labels):
    if len(labels) == 0:
        return 0
    return 1 - sum(n * n for n in Counter(labels).values())
