"""Synthetic wrong answers: a right one for each of a few exercises, and edits that spoil it."""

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
    "misclassification-error": """from collections import Counter


def misclassification_error(labels):
    if len(labels) == 0:
        return 0.0
    largest = max(Counter(labels).values())
    return 1 - largest / len(labels)
""",
    "distances": """import numpy as np


def distances(A, B, p):
    gaps = np.abs(A[:, None, :] - B[None, :, :])
    return (gaps**p).sum(axis=2) ** (1 / p)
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

# Each is a slip that some known misconception explains, or a syntax error. The commonest is first.
_SLIPS = {
    "gini": [
        ("1 - np.sum", "np.sum"),
        ("    if len(labels) == 0:\n        return 0.0\n", ""),
        ("np.unique(labels, return_counts=True)[1]", "np.bincount(labels)"),
        ("return 1 - np.sum(shares**2)", "print(1 - np.sum(shares**2))"),
    ],
    "entropy": [
        ("np.log2", "np.log"),
        ("total -=", "total +="),
        ("in set(labels)", "in labels"),
        ("in set(labels):", "in set(labels)"),
    ],
    "misclassification-error": [("1 - largest", "largest"), ("max(", "min(")],
    "best-split": [
        ("len(left) * impurity(left) + len(right) *", "impurity(left) +"),
        ("<= threshold", "< threshold"),
        ("range(X.shape[1])", "range(1)"),
        ("(feature, threshold), cost", "(threshold, feature), cost"),
    ],
    "distances": [(" ** (1 / p)", ""), ("np.abs", "")],
    "knn-vote": [
        ("np.sqrt(((X_train - query) ** 2).sum(axis=1))", "np.abs(X_train - query).sum(axis=1)"),
        ("[:k]", "[-k:]"),
        ("[:k]", "[: k + 1]"),
        ("most_common(1)[0][0]", "most_common()[-1][0]"),
    ],
}

# No misconception explains these. Some differ only on a few inputs, so they share a cluster.
_ODDITIES = {
    "gini": [
        ("np.sum(shares**2)", "np.max(shares) ** 2"),
        ("return 1 - np.sum(shares**2)", "return min(1 - np.max(shares) ** 2, 0.9)"),
        ("np.sum(shares**2)", "np.sum(shares**3)"),
    ],
    "entropy": [("share * np.log2", "share**2 * np.log2")],
}


def wrong_answers(exercise_id: str) -> list[str]:
    """The commonest mistake first."""
    return _spoilt(exercise_id, _SLIPS[exercise_id])


def odd_answers(exercise_id: str) -> list[str]:
    return _spoilt(exercise_id, _ODDITIES.get(exercise_id, []))


def right_answer(exercise_id: str) -> str:
    return _RIGHT[exercise_id]


def _spoilt(exercise_id: str, edits: list[tuple[str, str]]) -> list[str]:
    return [_RIGHT[exercise_id].replace(old, new) for old, new in edits]
