# mistakes: integer-labels-only empty-input
import numpy as np


def gini(labels):
    return 1 - sum(np.mean(labels == c) ** 2 for c in range(max(labels) + 1))
