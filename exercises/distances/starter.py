import numpy as np


def distances(A, B, p):
    """Return the Minkowski distance from each row of A to each row of B, as a matrix."""
    raise NotImplementedError
