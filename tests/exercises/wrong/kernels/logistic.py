# mistakes: logistic-sigmoid
import numpy as np


def kernel_matrix(A, B, kind, gamma, degree, coef0):
    def k(a, b):
        if kind == "linear":
            return a.dot(b)
        elif kind == "polynomial":
            return (gamma * a.dot(b) + coef0) ** degree
        elif kind == "rbf":
            return np.exp(-gamma * np.linalg.norm(a - b) ** 2)
        return 1 / (1 + np.exp(-(gamma * a.dot(b) + coef0)))

    return [[k(a, b) for b in B] for a in A]
