# mistakes: numbered-branches-only
from collections import Counter
from math import log2


def H(y):
    return -sum(n / len(y) * log2(n / len(y)) for n in Counter(y).values())


def information_gain(labels, groups):
    gain = H(labels)
    for g in range(max(groups) + 1):
        gain -= sum(groups == g) / len(labels) * H(labels[groups == g])
    return gain
