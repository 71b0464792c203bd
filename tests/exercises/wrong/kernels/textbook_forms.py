# mistakes: polynomial-without-gamma gamma-as-width
import numpy as np


def kernel_matrix(A, B, kind, gamma, degree, coef0):
    def k(a, b):
        if kind == "linear":
            return a.dot(b)
        elif kind == "polynomial":
            return (a.dot(b) + coef0) ** degree
        elif kind == "rbf":
            return np.exp(-(np.linalg.norm(a - b) ** 2) / (2 * gamma**2))
        return np.tanh(gamma * a.dot(b) + coef0)

    return [[k(a, b) for b in B] for a in A]
