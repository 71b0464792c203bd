# mistakes: log-of-zero binary-only
import math


def entropy(labels):
    if len(labels) == 0:
        return 0
    p = list(labels).count(labels[0]) / len(labels)
    return -p * math.log2(p) - (1 - p) * math.log2(1 - p)
