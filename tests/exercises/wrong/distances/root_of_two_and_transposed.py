# mistakes: always-square-root transposed
import numpy as np


def distances(A, B, p):
    D = np.zeros((len(A), len(B)))
    for i in range(len(A)):
        for j in range(len(B)):
            D[i, j] = sum(abs(A[i] - B[j]) ** p) ** 0.5
    return D.T
