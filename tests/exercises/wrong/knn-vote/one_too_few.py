# mistakes: k-off-by-one
import math


def knn_predict(X_train, y_train, X_query, k):
    def one(query):
        scored = [(math.dist(row, query), y_train[i]) for i, row in enumerate(X_train)]
        votes = [label for _, label in sorted(scored)[: k - 1]]
        return max(sorted(set(votes)), key=votes.count)

    return [one(query) for query in X_query]
