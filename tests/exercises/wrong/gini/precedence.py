# mistakes: divided-once
from collections import Counter


def gini(labels):
    if len(labels) == 0:
        return 0
    return 1 - sum(n**2 / len(labels) for n in Counter(labels).values())
