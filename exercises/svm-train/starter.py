import numpy as np


def svm_train(X, y, C):
    """Return the (w, b) that minimise ½‖w‖² + C × the sum of the hinge losses."""
    raise NotImplementedError
