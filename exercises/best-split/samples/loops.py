def gini(labels):
    return 1 - sum((labels.count(label) / len(labels)) ** 2 for label in set(labels))


def best_split(X, y):
    best, least = (None, None), float("inf")
    for feature in range(len(X[0])):
        for threshold in X[:, feature]:
            left = [y[i] for i in range(len(y)) if X[i][feature] <= threshold]
            right = [y[i] for i in range(len(y)) if X[i][feature] > threshold]
            if left and right:
                cost = (len(left) * gini(left) + len(right) * gini(right)) / len(y)
                if cost <= least:
                    best, least = (feature, threshold), cost
    return best
