# mistakes: whole-table
def scale(X_train, X_test, method):
    if method == "standard":
        a, b = X_train.mean(), X_train.std()
    else:
        a, b = X_train.min(), X_train.max() - X_train.min()
    if b == 0:
        b = 1
    return (X_train - a) / b, (X_test - a) / b
