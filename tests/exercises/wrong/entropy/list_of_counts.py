# mistakes: integer-labels-only
import math


def entropy(labels):
    counts = [0] * 100
    for label in labels:
        counts[label] += 1
    return -sum(n / len(labels) * math.log2(n / len(labels)) for n in counts if n)
