def misclassification_error(labels):
    counts, most = {}, 0
    for label in labels:
        counts[label] = counts.get(label, 0) + 1
        most = max(most, counts[label])
    return (len(labels) - most) / len(labels) if most else 0
