from collections import Counter
from fractions import Fraction


def chi_square(labels, groups):
    in_class, in_branch = Counter(labels), Counter(groups)
    cells = Counter(zip(labels, groups, strict=True))
    ratios = [Fraction(n * n, in_class[c] * in_branch[b]) for (c, b), n in cells.items()]
    return len(labels) * (sum(ratios) - 1)
