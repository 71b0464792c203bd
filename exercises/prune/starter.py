import numpy as np


def prune(tree, X_val, y_val):
    """Return the tree after reduced-error pruning on the validation rows."""
    raise NotImplementedError
