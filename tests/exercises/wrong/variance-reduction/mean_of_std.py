# mistakes: standard-deviation unweighted-branches
import numpy as np


def variance_reduction(targets, groups):
    return targets.std() - np.mean([targets[groups == g].std() for g in set(groups)])
