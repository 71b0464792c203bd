import numpy as np


def tree_contributions(tree, x):
    """Return (bias, contributions), with one contribution for each feature of the row x."""
    raise NotImplementedError
