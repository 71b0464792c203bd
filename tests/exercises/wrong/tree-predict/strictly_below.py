# mistakes: strict-less-than
def tree_predict(tree, X):
    out = []
    for x in X:
        node = tree
        while "predict" not in node:
            node = node["right"] if x[node["feature"]] >= node["threshold"] else node["left"]
        out.append(node["predict"])
    return out
