from collections import Counter

import numpy as np


def distances(X_train, query):
    return np.sqrt(np.sum((X_train - query) ** 2, axis=1))


def ranking(distance):
    return np.argsort(distance, kind="stable")


def nearest(distance, k):
    return ranking(distance)[:k]


def majority(labels):
    return Counter(labels.tolist()).most_common(1)[0][0]


def knn_predict(X_train, y_train, X_query, k):
    return [majority(y_train[nearest(distances(X_train, query), k)]) for query in X_query]
