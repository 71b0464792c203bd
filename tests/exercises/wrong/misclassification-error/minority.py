# mistakes: rarest-class
def misclassification_error(labels):
    labels = list(labels)
    if not labels:
        return 0
    return min(labels.count(c) for c in set(labels)) / len(labels)
