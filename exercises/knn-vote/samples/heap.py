import heapq
import math
import statistics


def knn_predict(X_train, y_train, X_query, k):
    def predict(query):
        rows = reversed(range(len(X_train)))
        near = heapq.nsmallest(k, rows, key=lambda row: math.dist(X_train[row], query))
        return max(statistics.multimode(y_train[near]))

    return tuple(map(predict, X_query))
