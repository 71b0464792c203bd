import math


def entropy(labels):
    labels = list(labels)
    total = 0
    for label in set(labels):
        p = labels.count(label) / len(labels)
        total -= p * math.log(p, 2)
    return round(total, 4)
