# mistakes: natural-log
import math
from collections import Counter


def entropy(labels):
    h = 0
    for n in Counter(labels).values():
        h += n / len(labels) * math.log(len(labels) / n)
    return h
