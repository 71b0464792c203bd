# mistakes: binary-only


def gini(labels):
    if len(labels) == 0:
        return 0
    p = sum(1 for x in labels if x == 1) / len(labels)
    return 2 * p * (1 - p)
