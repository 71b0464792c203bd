import math


def predict(X_train, y_train, query, k):
    pairs = sorted((math.dist(X_train[i], query), y_train[i]) for i in range(len(X_train)))
    totals = {}
    for distance, label in pairs[:k]:
        if distance == 0:
            return label
        totals[label] = totals.get(label, 0) + 1 / distance
    return max(sorted(totals, reverse=True), key=totals.get)


def knn_weighted(X_train, y_train, X_query, k):
    return [predict(X_train, y_train, query, k) for query in X_query]
