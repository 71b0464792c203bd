# mistakes: missing-square
from collections import Counter


def gini(labels):
    if len(labels) == 0:
        return 0
    g = 1.0
    for n in Counter(labels).values():
        g -= n / len(labels)
    return g
