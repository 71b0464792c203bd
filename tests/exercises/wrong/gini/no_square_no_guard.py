# mistakes: missing-square empty-input
import numpy as np


def gini(labels):
    return 1 - sum(np.mean(labels == c) for c in set(labels))
