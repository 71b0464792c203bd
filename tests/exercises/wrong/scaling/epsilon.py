# mistakes: constant-column
def scale(X_train, X_test, method):
    a, b = X_train.mean(0), X_train.std(0)
    if method == "min-max":
        a, b = X_train.min(0), X_train.max(0) - X_train.min(0)
    return (X_train - a) / (b + 1e-8), (X_test - a) / (b + 1e-8)
