# mistakes: top-down
def mistakes(node, X, y):
    if "left" not in node:
        return (y != node["predict"]).sum()
    go = X[:, node["feature"]] <= node["threshold"]
    return mistakes(node["left"], X[go], y[go]) + mistakes(node["right"], X[~go], y[~go])


def prune(tree, X_val, y_val):
    leaf = {"predict": tree["predict"]}
    if mistakes(leaf, X_val, y_val) <= mistakes(tree, X_val, y_val):
        return leaf
    go = X_val[:, tree["feature"]] <= tree["threshold"]
    left = prune(tree["left"], X_val[go], y_val[go])
    return {**tree, "left": left, "right": prune(tree["right"], X_val[~go], y_val[~go])}
