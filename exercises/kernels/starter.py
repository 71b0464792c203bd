import numpy as np


def kernel_matrix(A, B, kind, gamma, degree, coef0):
    """Return the kernel of each row of A with each row of B, as a matrix."""
    raise NotImplementedError
