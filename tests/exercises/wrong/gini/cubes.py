# mistakes:
from collections import Counter


def gini(labels):
    if len(labels) == 0:
        return 0
    return 1 - sum((n / len(labels)) ** 3 for n in Counter(labels).values())
