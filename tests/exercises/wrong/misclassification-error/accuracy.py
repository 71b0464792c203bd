# mistakes: missing-one-minus
from collections import Counter


def misclassification_error(labels):
    if len(labels) == 0:
        return 0
    return Counter(labels).most_common(1)[0][1] / len(labels)
