import numpy as np


def information_gain(labels, groups):
    in_class = (labels[:, None] == np.unique(labels)).astype(float)
    joint = (groups == np.unique(groups)[:, None]) @ in_class / len(labels)
    independent = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    return np.sum(joint * np.log2(joint / independent + 1e-12))
