import numpy as np
from sklearn.metrics import mutual_info_score


def best_category(X, y):
    return np.argmax([mutual_info_score(column, y) for column in X.T])
