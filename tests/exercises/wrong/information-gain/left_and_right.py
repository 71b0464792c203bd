# mistakes: two-branches-only
from collections import Counter
from math import log2


def H(y):
    return -sum(n / len(y) * log2(n / len(y)) for n in Counter(y).values())


def information_gain(labels, groups):
    left, right = labels[groups == groups[0]], labels[groups != groups[0]]
    return H(labels) - (len(left) * H(left) + len(right) * H(right)) / len(labels)
