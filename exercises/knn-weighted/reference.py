from collections import Counter

import numpy as np


def distances(X_train, query):
    return np.linalg.norm(X_train - query, axis=1)


def ranking(distance):
    return distance.argsort(kind="stable")


def nearest(distance, k):
    return ranking(distance)[:k]


def weight(distance):
    return 1 / distance if distance else np.inf


def totals(labels, weights):
    total = Counter()
    for label, vote in zip(labels, weights, strict=True):
        total[label] += vote
    return total


def winner(total):
    return max(total, key=total.get)


def knn_weighted(X_train, y_train, X_query, k):
    predictions = []
    for query in X_query:
        distance = distances(X_train, query)
        rows = nearest(distance, k)
        weights = [weight(each) for each in distance[rows].tolist()]
        predictions.append(winner(totals(y_train[rows].tolist(), weights)))
    return predictions
