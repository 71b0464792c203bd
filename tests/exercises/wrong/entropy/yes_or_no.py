# mistakes: binary-only
import math


def entropy(labels):
    if len(labels) == 0:
        return 0
    p = sum(labels == labels[0]) / len(labels)
    if p == 1:
        return 0
    return -p * math.log2(p) - (1 - p) * math.log2(1 - p)
