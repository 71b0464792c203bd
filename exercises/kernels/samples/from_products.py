import numpy as np


def kernel_matrix(A, B, kind, gamma, degree, coef0):
    gram = np.inner(A, B)
    lengths = np.add.outer(np.einsum("ij,ij->i", A, A), np.einsum("ij,ij->i", B, B))
    return {
        "linear": gram,
        "polynomial": np.power(coef0 + gram * gamma, degree),
        "rbf": np.exp(gamma * (2 * gram - lengths)),
        "sigmoid": np.tanh(coef0 + gram * gamma),
    }[kind]
