def variance(values):
    mean = sum(values) / len(values)
    return sum(value * value for value in values) / len(values) - mean * mean


def variance_reduction(targets, groups):
    reduction = variance(targets)
    for group in set(groups):
        branch = [targets[i] for i in range(len(targets)) if groups[i] == group]
        reduction -= len(branch) / len(targets) * variance(branch)
    return reduction
