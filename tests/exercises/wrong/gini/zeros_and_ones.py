# mistakes: binary-only empty-input


def gini(labels):
    y = list(labels)
    return 1 - (y.count(0) / len(y)) ** 2 - (y.count(1) / len(y)) ** 2
