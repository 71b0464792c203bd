# mistakes:
from collections import Counter


def gini(labels):
    if not labels:
        return 0
    return 1 - sum((n / len(labels)) ** 2 for n in Counter(labels).values())
