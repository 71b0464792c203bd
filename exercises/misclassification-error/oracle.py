import numpy as np
from sklearn.dummy import DummyClassifier


def misclassification_error(labels):
    if len(labels) == 0:
        return 0
    X = np.zeros((len(labels), 1))
    return 1 - DummyClassifier(strategy="most_frequent").fit(X, labels).score(X, labels)
