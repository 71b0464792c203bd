def gini(labels):
    counts = {}
    for label in labels:
        counts[label] = counts.get(label, 0) + 1
    impurity = 0.0
    for count in counts.values():
        p = count / len(labels)
        impurity += p * (1 - p)
    return round(impurity, 4)
