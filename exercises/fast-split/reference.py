import numpy as np


def in_order(column, classes):
    order = np.argsort(column)
    return column[order], classes[order]


def cuts(values):
    """The last row on the left, for each threshold that lies between two different values."""
    return np.flatnonzero(values[:-1] < values[1:])


def threshold(values, cut):
    return (values[cut] + values[cut + 1]) / 2


def impurity(counts, sizes):
    return 1 - np.einsum("ij,ij->j", counts, counts, dtype=float) / sizes**2


def weighted(sizes, impurities):
    return sizes * impurities


def side_costs(members):
    """For the first row, the first two, and so on: the side's size times its impurity."""
    counts = np.cumsum(members[:, :-1], axis=1, dtype=np.int32)
    sizes = np.arange(1, members.shape[1], dtype=float)
    return weighted(sizes, impurity(counts, sizes))


def costs(classes):
    """The cost of cutting after each row but the last."""
    members = classes == np.unique(classes)[:, None]
    total = side_costs(members) + side_costs(members[:, ::-1])[::-1]
    # Rounded, so that splits which tie on paper tie here too.
    return np.round(total / len(classes), 12)


def cheapest(costs):
    return np.argmin(costs)


def features(X):
    return range(X.shape[1])


def fast_split(X, y):
    found = []
    for feature in features(X):
        values, classes = in_order(X[:, feature], y)
        if len(places := cuts(values)):
            cost = costs(classes)[places]
            best = cheapest(cost)
            found.append((cost[best], (feature, threshold(values, places[best]))))
    return found[cheapest([cost for cost, _ in found])][1] if found else None
