from collections import Counter


def gini(labels):
    counts = Counter(labels)
    return 1 - sum((count / len(labels)) ** 2 for count in counts.values()) if counts else 0
