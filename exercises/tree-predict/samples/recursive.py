def one(node, x):
    if "predict" in node:
        return node["predict"]
    if x[node["feature"]] > node["threshold"]:
        return one(node["right"], x)
    return one(node["left"], x)


def tree_predict(tree, X):
    answers = []
    for i in range(len(X)):
        answers.append(one(tree, X[i]))
    return tuple(answers)
