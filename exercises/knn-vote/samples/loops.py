import math


def knn_predict(X_train, y_train, X_query, k):
    predictions = []
    for query in X_query:
        pairs = []
        for row, label in zip(X_train, y_train, strict=True):
            total = 0
            for j in range(len(row)):
                total += (row[j] - query[j]) ** 2
            pairs.append((math.sqrt(total), label))
        votes = [label for _, label in sorted(pairs)[:k]]
        predictions.append(max(set(votes), key=votes.count))
    return predictions
