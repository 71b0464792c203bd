# mistakes: missing-absolute
import numpy as np


def distances(A, B, p):
    D = np.zeros((len(A), len(B)))
    for i in range(len(A)):
        for j in range(len(B)):
            D[i, j] = sum((A[i] - B[j]) ** p) ** (1 / p)
    return D
