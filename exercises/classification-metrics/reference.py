import numpy as np


def share(part, whole):
    return part / whole if whole else 0.0


def accuracy(y_true, y_pred, positive):
    return np.mean(y_true == y_pred)


def precision(truly, predicted):
    return share(np.sum(truly & predicted), np.sum(predicted))


def recall(truly, predicted):
    return share(np.sum(truly & predicted), np.sum(truly))


def classification_metrics(y_true, y_pred, positive):
    truly, predicted = y_true == positive, y_pred == positive
    return accuracy(y_true, y_pred, positive), precision(truly, predicted), recall(truly, predicted)
