import numpy as np


def chi_square(labels, groups):
    """Return Pearson's chi-square statistic of branch against class."""
    raise NotImplementedError
