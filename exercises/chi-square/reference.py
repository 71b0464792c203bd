from collections import Counter

import numpy as np


def observed_counts(labels, groups):
    """A row for each branch and a column for each class, both in sorted order."""
    labels, groups = labels.tolist(), groups.tolist()
    pairs, classes = Counter(zip(groups, labels, strict=True)), sorted(set(labels))
    return np.array([[pairs[group, label] for label in classes] for group in sorted(set(groups))])


def expected_counts(observed):
    return np.outer(observed.sum(axis=1), observed.sum(axis=0)) / observed.sum()


def terms(observed, expected):
    return (observed - expected) ** 2 / expected


def chi_square(labels, groups):
    observed = observed_counts(labels, groups)
    return terms(observed, expected_counts(observed)).sum()
