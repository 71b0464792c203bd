def classification_metrics(y_true, y_pred, positive):
    right = tp = fp = fn = 0
    for i in range(len(y_true)):
        right += y_true[i] == y_pred[i]
        if y_pred[i] == positive and y_true[i] == positive:
            tp += 1
        elif y_pred[i] == positive:
            fp += 1
        elif y_true[i] == positive:
            fn += 1
    return [right / len(y_true), tp / (tp + fp + 1e-9), tp / (tp + fn + 1e-9)]
