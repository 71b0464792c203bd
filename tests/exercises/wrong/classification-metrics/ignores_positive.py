# mistakes: positive-is-one
def classification_metrics(y_true, y_pred, positive):
    flagged, ill = y_true[y_pred == 1], y_pred[y_true == 1]
    precision = (flagged == 1).mean() if len(flagged) else 0
    recall = (ill == 1).mean() if len(ill) else 0
    return (y_true == y_pred).mean(), precision, recall
