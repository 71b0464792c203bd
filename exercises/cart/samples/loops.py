def gini(rows):
    labels = [label for _, label in rows]
    return 1 - sum((labels.count(label) / len(labels)) ** 2 for label in set(labels))


def build(rows, levels):
    labels = [label for _, label in rows]
    node = {"predict": max(reversed(labels), key=labels.count), "feature": None}
    if levels == 0:
        return node
    least, halves = gini(rows) - 1e-12, None
    for feature in range(len(rows[0][0])):
        for threshold in {x[feature] for x, _ in rows}:
            left = [row for row in rows if row[0][feature] <= threshold]
            right = [row for row in rows if row[0][feature] > threshold]
            if right:
                cost = (len(left) * gini(left) + len(right) * gini(right)) / len(rows)
                if cost < least:
                    least, halves = cost, (left, right)
                    node.update(feature=feature, threshold=threshold)
    if halves:
        node["left"], node["right"] = (build(half, levels - 1) for half in halves)
    return node


def cart(X, y, max_depth):
    return build(list(zip(X.tolist(), y.tolist(), strict=True)), max_depth)
