import numpy as np


def mean_deviation(values):
    """Return the mean distance of the values from their mean."""
    raise NotImplementedError
