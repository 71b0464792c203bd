def regression_metrics(y_true, y_pred):
    mae = mse = 0
    for i in range(len(y_true)):
        error = y_pred[i] - y_true[i]
        mae += max(error, -error) / len(y_true)
        mse += error * error / len(y_true)
    return [round(mae, 4), round(mse, 4), round(mse**0.5, 4)]
