# mistakes: grouped-by-leaf
def tree_predict(tree, X):
    if "predict" in tree:
        return [tree["predict"]] * len(X)
    mask = X[:, tree["feature"]] <= tree["threshold"]
    return tree_predict(tree["left"], X[mask]) + tree_predict(tree["right"], X[~mask])
