def mean_deviation(values):
    mean = sum(values) / len(values)
    return sum(abs(value - mean) for value in values) / len(values)
