import numpy as np


def sizes(differences):
    return np.abs(differences)


def sum_of_powers(differences, p):
    return np.sum(sizes(differences) ** p, axis=-1)


def root(total, p):
    return total ** (1 / p)


def distances(A, B, p):
    return root(sum_of_powers(A[:, None] - B, p), p)
