import numpy as np


def categories(train, values):
    return sorted(set(train.tolist()))


def encode(value, columns):
    return [int(value == column) for column in columns]


def one_hot(train, values):
    columns = categories(train, values)
    return np.array([encode(value, columns) for value in values.tolist()])
