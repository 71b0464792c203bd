# mistakes: exact-match
import math


def knn_weighted(X_train, y_train, X_query, k):
    out = []
    for q in X_query:
        rows = sorted(zip([math.dist(x, q) for x in X_train], y_train))
        score = {}
        for d, label in rows[:k]:
            score[label] = score.get(label, 0) + 1 / d
        out.append(max(score, key=score.get))
    return out
