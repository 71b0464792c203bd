# mistakes: rounded
from collections import Counter


def gini(labels):
    if len(labels) == 0:
        return 0
    g = 1 - sum((n / len(labels)) ** 2 for n in Counter(labels).values())
    return float(f"{g:.2f}")
