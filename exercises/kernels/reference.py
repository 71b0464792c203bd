import numpy as np


def squared_distances(A, B):
    return np.sum((A[:, None] - B) ** 2, axis=-1)


def linear(products, gamma, coef0):
    return products


def polynomial(products, gamma, degree, coef0):
    return (gamma * products + coef0) ** degree


def rbf(squared, gamma):
    return np.exp(-gamma * squared)


def sigmoid(products, gamma, coef0):
    return np.tanh(gamma * products + coef0)


def kernel_matrix(A, B, kind, gamma, degree, coef0):
    if kind == "rbf":
        return rbf(squared_distances(A, B), gamma)
    if kind == "polynomial":
        return polynomial(A @ B.T, gamma, degree, coef0)
    if kind == "sigmoid":
        return sigmoid(A @ B.T, gamma, coef0)
    return linear(A @ B.T, gamma, coef0)
