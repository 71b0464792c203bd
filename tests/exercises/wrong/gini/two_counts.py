# mistakes: binary-only
from collections import Counter


def gini(labels):
    if len(labels) == 0:
        return 0
    counts = list(Counter(labels).values())
    p = counts[0] / len(labels)
    return 1 - p * p - (1 - p) ** 2
