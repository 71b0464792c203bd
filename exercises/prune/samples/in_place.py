def walk(node, x):
    while "feature" in node:
        node = node["left"] if x[node["feature"]] <= node["threshold"] else node["right"]
    return node["predict"]


def prune(tree, X_val, y_val):
    """Tries each cut on the whole tree, and undoes it if the accuracy falls."""

    def accuracy():
        return sum(walk(tree, X_val[i]) == y_val[i] for i in range(len(y_val))) / len(y_val)

    def visit(node):
        if "feature" in node:
            visit(node["left"])
            visit(node["right"])
            before, feature = accuracy(), node.pop("feature")
            if accuracy() < before:
                node["feature"] = feature

    visit(tree)
    return tree
