# mistakes: swapped-precision-recall zero-denominator
def classification_metrics(y_true, y_pred, positive):
    pairs = list(zip(y_true, y_pred))
    tp = len([1 for t, p in pairs if t == positive and p == positive])
    fp = len([1 for t, p in pairs if t == positive and p != positive])
    fn = len([1 for t, p in pairs if t != positive and p == positive])
    return sum(t == p for t, p in pairs) / len(pairs), tp / (tp + fp), tp / (tp + fn)
