import numpy as np
from sklearn import config_context
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import resample

from ..shared.tree_oracles import regions


def random_forest(X, y, X_query, n_trees, max_depth, seed):
    """scikit-learn's forests keep no record of candidates, so its stumps choose each split."""
    state = np.random.RandomState(seed)
    classes, codes = np.unique(y, return_inverse=True)
    stump = DecisionTreeClassifier(max_depth=1, random_state=state)

    def grow(rows, depth):
        counts = np.bincount(codes[rows])
        leaf = {"predict": classes[counts.argmax()]}
        if depth == max_depth or counts.max() == len(rows):
            return leaf
        drawn = state.choice(X.shape[1], round(X.shape[1] ** 0.5), replace=False)
        columns = X[np.ix_(rows, drawn)].astype(np.float32)
        found = stump.fit(columns, codes[rows], check_input=False).tree_
        if found.node_count == 1:
            return leaf
        feature, threshold = drawn[found.feature[0]], found.threshold[0]
        low = X[rows, feature] <= threshold
        sides = {"left": grow(rows[low], depth + 1), "right": grow(rows[~low], depth + 1)}
        return {"candidates": drawn, "feature": feature, "threshold": threshold} | sides

    with config_context(skip_parameter_validation=True):
        samples = [resample(np.arange(len(y)), random_state=state) for _ in range(n_trees)]
        forest = [{"rows": rows, "tree": grow(rows, 0)} for rows in samples]
    votes = sum(
        np.outer(inside, classes == node["predict"]).astype(int)
        for each in forest
        for node, inside in regions(each["tree"], X_query)
        if "predict" in node
    )
    return classes[votes.argmax(axis=1)], forest
