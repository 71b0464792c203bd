import math


def entropy(labels):
    total = 0
    for label in set(labels):
        p = labels.count(label) / len(labels)
        total -= p * math.log(p, 2)
    return total


def information_gain(labels, groups):
    branches = {}
    for i in range(len(labels)):
        branches.setdefault(groups[i], []).append(labels[i])
    gain = entropy(list(labels))
    for branch in branches.values():
        gain -= len(branch) / len(labels) * entropy(branch)
    return round(gain, 4)
