import numpy as np
from sklearn.tree import DecisionTreeClassifier


def entropy(labels):
    if len(labels) == 0:
        return 0
    stump = DecisionTreeClassifier(criterion="entropy").fit(np.zeros((len(labels), 1)), labels)
    return stump.tree_.impurity[0]
