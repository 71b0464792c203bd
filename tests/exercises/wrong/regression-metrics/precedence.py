# mistakes: missing-root signed-errors
def regression_metrics(y_true, y_pred):
    n = len(y_true)
    mse = sum((p - t) ** 2 for t, p in zip(y_true, y_pred)) / n
    return sum(p - t for t, p in zip(y_true, y_pred)) / n, mse, mse**1 / 2
