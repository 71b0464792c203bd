# mistakes: log-base-10 binary-only
import math

import numpy as np


def entropy(labels):
    if len(labels) == 0:
        return 0
    p = np.mean(labels == 1)
    return -sum(q * math.log(q, 10) for q in (p, 1 - p) if q)
