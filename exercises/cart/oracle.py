from sklearn.tree import DecisionTreeClassifier

from ..shared.tree_oracles import from_sklearn


def cart(X, y, max_depth):
    limit = {"max_depth": max_depth} if max_depth else {"min_samples_split": len(y) + 1}
    model = DecisionTreeClassifier(**limit, random_state=0).fit(X, y)
    return from_sklearn(model, lambda shares: model.classes_[shares.argmax()])
