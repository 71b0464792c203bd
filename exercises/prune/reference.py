def goes_left(node, row):
    return row[node["feature"]] <= node["threshold"]


def errors(node, rows):
    if "feature" not in node:
        return sum(label != node["predict"] for _, label in rows)
    left, right = divide(node, rows)
    return errors(node["left"], left) + errors(node["right"], right)


def divide(node, rows):
    left, right = [], []
    for row, label in rows:
        (left if goes_left(node, row) else right).append((row, label))
    return left, right


def as_leaf(node, rows):
    return {"predict": node["predict"]}


def rows_below(node, rows):
    return divide(node, rows)


def with_pruned_sides(node, rows):
    left, right = rows_below(node, rows)
    return node | {"left": pruned(node["left"], left), "right": pruned(node["right"], right)}


def should_cut(leaf, split, rows):
    return errors(leaf, rows) <= errors(split, rows)


def pruned(node, rows):
    if "feature" not in node:
        return node
    leaf, split = as_leaf(node, rows), with_pruned_sides(node, rows)
    return leaf if should_cut(leaf, split, rows) else split


def prune(tree, X_val, y_val):
    return pruned(tree, list(zip(X_val.tolist(), y_val.tolist(), strict=True)))
