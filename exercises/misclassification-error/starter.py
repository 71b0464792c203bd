import numpy as np


def misclassification_error(labels):
    """Return the proportion of labels that are not in the most common class."""
    raise NotImplementedError
