# mistakes:


def gini(labels):
    return 0
