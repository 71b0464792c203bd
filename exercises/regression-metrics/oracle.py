from sklearn.metrics import mean_absolute_error, mean_squared_error, root_mean_squared_error


def regression_metrics(y_true, y_pred):
    metrics = (mean_absolute_error, mean_squared_error, root_mean_squared_error)
    return [metric(y_true, y_pred) for metric in metrics]
