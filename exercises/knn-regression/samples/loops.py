import math


def knn_regress(X_train, y_train, X_query, k):
    means = []
    for query in X_query:
        left = [(math.dist(X_train[i], query), y_train[i]) for i in range(len(y_train))]
        total = 0
        for _ in range(k):
            closest = min(left)
            left.remove(closest)
            total += closest[1]
        means.append(round(total / k, 4))
    return means
