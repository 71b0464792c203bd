# mistakes: fitted-on-test constant-column
def scale(X_train, X_test, method):
    def one(X):
        if method == "standard":
            return (X - X.mean(0)) / X.std(0)
        return (X - X.min(0)) / (X.max(0) - X.min(0))

    return one(X_train), one(X_test)
