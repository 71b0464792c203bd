# mistakes: empty-input


def gini(labels):
    total = 0
    for c in set(labels):
        total += (list(labels).count(c) / len(labels)) ** 2
    return 1 - total
