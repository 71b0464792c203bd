import numpy as np


def distances(X_train, query):
    return np.linalg.norm(X_train - query, axis=1)


def ranking(distance):
    return distance.argsort(kind="stable")


def nearest(distance, k):
    return ranking(distance)[:k]


def average(y_train, rows, distance):
    return y_train[rows].sum() / len(rows)


def knn_regress(X_train, y_train, X_query, k):
    each_query = (distances(X_train, query) for query in X_query)
    return [average(y_train, nearest(distance, k), distance) for distance in each_query]
