import numpy as np
from sklearn.linear_model import LinearRegression


def variance_reduction(targets, groups):
    """The variance that a regression on the branches explains."""
    in_branch = (groups[:, None] == np.unique(groups)).astype(float)
    return np.var(LinearRegression(fit_intercept=False).fit(in_branch, targets).predict(in_branch))
