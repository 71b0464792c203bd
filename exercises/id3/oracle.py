import numpy as np
from scipy.special import rel_entr
from scipy.stats.contingency import crosstab


def mutual_information(column, y):
    joint = crosstab(column, y).count / len(y)
    return rel_entr(joint, np.outer(joint.sum(axis=1), joint.sum(axis=0))).sum()


def id3(X, y, X_query):
    """The queries go down with the training rows, so the tree is never walked."""
    predictions = np.empty(len(X_query), dtype=object)

    def grow(rows, queries):
        labels, counts = np.unique(y[rows], return_counts=True)
        predictions[queries] = label = labels[counts.argmax()]
        information = [mutual_information(column[rows], y[rows]) for column in X.T]
        if max(information) < 1e-12:
            return {"predict": label}
        f = np.argmax(information)
        branches = {
            value: grow(rows & (X[:, f] == value), queries & (X_query[:, f] == value))
            for value in np.unique(X[rows, f])
        }
        return {"predict": label, "feature": f, "branches": branches}

    return predictions, grow(np.full(len(X), True), np.full(len(X_query), True))
