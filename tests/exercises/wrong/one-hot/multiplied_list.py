# mistakes: shared-row
def one_hot(train, values):
    names = sorted(set(train))
    out = [[0] * len(names)] * len(values)
    for i in range(len(values)):
        if values[i] in names:
            out[i][names.index(values[i])] = 1
    return out
