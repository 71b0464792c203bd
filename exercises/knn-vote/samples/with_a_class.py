from dataclasses import dataclass

import numpy as np


@dataclass
class Classifier:
    X: np.ndarray
    y: np.ndarray
    k: int

    def predict(self, query):
        distance = np.square(self.X - query).sum(axis=1)
        voters = list(self.y[np.argsort(-distance)[-self.k :]])
        return max(voters, key=voters.count)


def knn_predict(X_train, y_train, X_query, k):
    model = Classifier(X_train, y_train, k)
    return np.array([model.predict(query) for query in X_query])
