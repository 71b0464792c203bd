from collections import Counter


def best_split(X, y):
    splits = []
    for feature in range(X.shape[1]):
        rows = sorted(zip(X[:, feature], y, strict=True))
        left, right = Counter(), Counter(y)
        for at, (value, label) in enumerate(rows[:-1]):
            left[label] += 1
            right[label] -= 1
            if value < rows[at + 1][0]:
                purity = sum(sum(n * n for n in s.values()) / s.total() for s in (left, right))
                splits.append((purity, feature, value))
    return max(splits)[1:] if splits else None
