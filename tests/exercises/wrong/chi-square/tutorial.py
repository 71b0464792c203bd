# mistakes: even-expectation root-of-terms
import math


def chi_square(labels, groups):
    total = 0
    for g in set(groups):
        node = list(labels[groups == g])
        expected = len(node) / len(set(labels))
        for c in set(labels):
            total += math.sqrt((node.count(c) - expected) ** 2 / expected)
    return total
