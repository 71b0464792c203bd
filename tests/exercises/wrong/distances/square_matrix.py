# mistakes: equal-lengths-only
import numpy as np


def distances(A, B, p):
    D = np.zeros((len(A), len(A)))
    for i in range(len(A)):
        for j in range(len(A)):
            D[i, j] = sum(abs(A[i] - B[j]) ** p) ** (1 / p)
    return D
