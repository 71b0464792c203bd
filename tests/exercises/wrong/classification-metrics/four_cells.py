# mistakes: merged-negatives
def classification_metrics(y_true, y_pred, positive):
    t, p = y_true == positive, y_pred == positive
    tp, tn, fp, fn = sum(t & p), sum(~t & ~p), sum(~t & p), sum(t & ~p)
    return (tp + tn) / (tp + tn + fp + fn), tp / max(tp + fp, 1), tp / max(tp + fn, 1)
