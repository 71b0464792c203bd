# mistakes: gini-criterion
from collections import Counter


def best_category(X, y):
    def purity(j):
        sizes, cells = Counter(X[:, j]), Counter(zip(X[:, j], y))
        return sum(n * n / sizes[v] for (v, _), n in cells.items())

    return sorted(range(X.shape[1]), key=purity)[-1]
