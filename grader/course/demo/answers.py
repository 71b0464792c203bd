"""Synthetic wrong answers: a right one for each core exercise, and edits that spoil it."""

_RIGHT = {
    "gini": """import numpy as np


def gini(labels):
    if len(labels) == 0:
        return 0.0
    counts = np.unique(labels, return_counts=True)[1]
    shares = counts / len(labels)
    return 1 - np.sum(shares**2)
""",
    "entropy": """import numpy as np


def entropy(labels):
    total = 0.0
    for label in set(labels):
        share = np.mean(labels == label)
        total -= share * np.log2(share)
    return total
""",
    "best-split": """import numpy as np


def impurity(labels):
    counts = np.unique(labels, return_counts=True)[1]
    return 1 - np.sum((counts / len(labels)) ** 2)


def best_split(X, y):
    best, lowest = None, np.inf
    for feature in range(X.shape[1]):
        for threshold in np.unique(X[:, feature])[:-1]:
            goes_left = X[:, feature] <= threshold
            left, right = y[goes_left], y[~goes_left]
            cost = len(left) * impurity(left) + len(right) * impurity(right)
            if cost < lowest:
                best, lowest = (feature, threshold), cost
    return best
""",
    "knn-vote": """from collections import Counter

import numpy as np


def knn_predict(X_train, y_train, X_query, k):
    predictions = []
    for query in X_query:
        distances = np.sqrt(((X_train - query) ** 2).sum(axis=1))
        nearest = np.argsort(distances)[:k]
        predictions.append(Counter(y_train[nearest]).most_common(1)[0][0])
    return predictions
""",
}

_EDITS = {
    "gini": [
        ("    if len(labels) == 0:\n        return 0.0\n", ""),
        ("1 - np.sum", "np.sum"),
        ("np.unique(labels, return_counts=True)[1]", "np.bincount(labels)"),
        ("1 - np.sum(shares**2)", "1 - np.max(shares) ** 2"),
        ("return 1 - np.sum(shares**2)", "print(1 - np.sum(shares**2))"),
    ],
    "entropy": [
        ("np.log2", "np.log"),
        ("total -=", "total +="),
        ("in set(labels)", "in labels"),
        ("in set(labels):", "in set(labels)"),
    ],
    "best-split": [
        ("len(left) * impurity(left) + len(right) *", "impurity(left) +"),
        ("<= threshold", "< threshold"),
        ("range(X.shape[1])", "range(1)"),
        ("(feature, threshold), cost", "(threshold, feature), cost"),
    ],
    "knn-vote": [
        ("np.sqrt(((X_train - query) ** 2).sum(axis=1))", "np.abs(X_train - query).sum(axis=1)"),
        ("[:k]", "[-k:]"),
        ("[:k]", "[: k + 1]"),
        ("most_common(1)[0][0]", "most_common()[-1][0]"),
    ],
}


def wrong_answers(exercise_id: str) -> list[str]:
    """The commonest mistake first."""
    return [_RIGHT[exercise_id].replace(old, new) for old, new in _EDITS[exercise_id]]
