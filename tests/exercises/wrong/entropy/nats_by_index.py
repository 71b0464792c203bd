# mistakes: natural-log integer-labels-only
import math

import numpy as np


def entropy(labels):
    if len(labels) == 0:
        return 0
    p = np.bincount(labels) / len(labels)
    return -sum(q * math.log(q) for q in p if q > 0)
