# mistakes: sample-variance
from statistics import variance


def variance_reduction(targets, groups):
    parts = [targets[groups == g].tolist() for g in set(groups)]
    return variance(targets.tolist()) - sum(len(p) * variance(p) for p in parts) / len(targets)
