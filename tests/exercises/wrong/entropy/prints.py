# mistakes:
import numpy as np


def entropy(labels):
    p = np.unique(labels, return_counts=True)[1] / len(labels)
    print(-p @ np.log2(p))
