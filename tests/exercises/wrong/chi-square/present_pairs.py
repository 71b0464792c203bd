# mistakes: skips-empty-cells
from collections import Counter


def chi_square(labels, groups):
    total = 0
    for (g, c), seen in Counter(zip(groups, labels)).items():
        e = sum(groups == g) * sum(labels == c) / len(labels)
        total += (seen - e) ** 2 / e
    return total
