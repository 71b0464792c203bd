import numpy as np


def knn_predict(X_train, y_train, X_query, k):
    rng = np.random.default_rng()
    predictions = np.empty(len(X_query), dtype=object)
    for at, query in enumerate(X_query):
        distance = np.linalg.norm(X_train - query, axis=1).round(10)
        near = np.lexsort((rng.random(len(distance)), distance))[:k]
        labels, votes = np.unique(y_train[near], return_counts=True)
        predictions[at] = rng.choice(labels[votes == votes.max()])
    return predictions
