def goes_left(node, row):
    return row[node["feature"]] <= node["threshold"]


def is_split(node):
    return "feature" in node


def leaf_for(node, row):
    while is_split(node):
        node = node["left"] if goes_left(node, row) else node["right"]
    return node


def tree_predict(tree, X):
    return [leaf_for(tree, row)["predict"] for row in X]
