from fractions import Fraction
from itertools import groupby


def gini(labels):
    shares = [Fraction(len(list(run)), len(labels)) for _, run in groupby(sorted(labels))]
    return sum(share - share * share for share in shares)
