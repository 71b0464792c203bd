import math
import statistics


def entropy(labels):
    surprises = [math.log2(len(labels) / (labels == label).sum()) for label in labels]
    return statistics.fmean(surprises or [0])
