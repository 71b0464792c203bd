# mistakes: missing-minus
import math
from collections import Counter


def entropy(labels):
    return sum(n / len(labels) * math.log2(n / len(labels)) for n in Counter(labels).values())
