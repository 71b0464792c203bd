from sklearn.tree import DecisionTreeRegressor

from ..shared.tree_oracles import from_sklearn


def regression_tree(X, y, max_depth, min_leaf):
    limit = {"max_depth": max_depth} if max_depth else {"min_samples_split": len(y) + 1}
    model = DecisionTreeRegressor(**limit, min_samples_leaf=min_leaf, random_state=0)
    return from_sklearn(model.fit(X, y), lambda mean: mean[0])
