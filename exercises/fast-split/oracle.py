from sklearn.tree import DecisionTreeClassifier


def fast_split(X, y):
    stump = DecisionTreeClassifier(max_depth=1, random_state=0).fit(X, y).tree_
    return (stump.feature[0], stump.threshold[0]) if stump.node_count > 1 else None
