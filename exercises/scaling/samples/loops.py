def scale(X_train, X_test, method):
    train, test = X_train.tolist(), X_test.tolist()
    for j in range(len(train[0])):
        column = [row[j] for row in train]
        if method == "min-max":
            centre, spread = min(column), max(column) - min(column)
        else:
            centre = sum(column) / len(column)
            spread = (sum((value - centre) ** 2 for value in column) / len(column)) ** 0.5
        for row in train + test:
            row[j] = (row[j] - centre) / (spread or 1)
    return [train, test]
