# mistakes: empty-input
import math
from collections import Counter


def entropy(labels):
    n = len(labels)
    return math.log2(n) - sum(c * math.log2(c) for c in Counter(labels).values()) / n
