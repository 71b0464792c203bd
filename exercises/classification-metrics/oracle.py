from sklearn.metrics import accuracy_score, precision_recall_fscore_support


def classification_metrics(y_true, y_pred, positive):
    precision, recall, *_ = precision_recall_fscore_support(
        y_true, y_pred, labels=[positive], zero_division=0
    )
    return accuracy_score(y_true, y_pred), precision[0], recall[0]
