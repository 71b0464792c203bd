# mistakes:
from collections import Counter


def gini(labels):
    if len(labels) == 0:
        return 0
    labels = labels[:10]
    return 1 - sum((n / len(labels)) ** 2 for n in Counter(labels).values())
