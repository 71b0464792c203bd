import numpy as np


def one_hot(train, values):
    """Return a row for each of `values`, with a column for each category in `train`."""
    raise NotImplementedError
