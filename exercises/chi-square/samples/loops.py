def chi_square(labels, groups):
    labels, groups = labels.tolist(), groups.tolist()
    total = 0
    for group in set(groups):
        branch = [labels[i] for i in range(len(labels)) if groups[i] == group]
        for label in set(labels):
            expected = len(branch) * labels.count(label) / len(labels)
            total += (branch.count(label) - expected) ** 2 / expected
    return total
