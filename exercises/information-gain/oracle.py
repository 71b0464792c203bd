import math

from sklearn.metrics import mutual_info_score


def information_gain(labels, groups):
    return mutual_info_score(labels, groups) / math.log(2)
