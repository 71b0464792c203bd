import math
from collections import Counter

import numpy as np


def entropy(labels):
    counts = Counter(labels.tolist()).values()
    return sum(count / len(labels) * math.log2(len(labels) / count) for count in counts)


def weights(branches):
    sizes = np.array([len(branch) for branch in branches])
    return sizes / sizes.sum()


def fall(before, after):
    return before - after


def information_gain(labels, groups):
    branches = [labels[groups == group] for group in np.unique(groups)]
    after = np.dot(weights(branches), [entropy(branch) for branch in branches])
    # Rounded, so that a split which gains nothing on paper gains nothing here.
    return round(fall(entropy(labels), after), 12)
