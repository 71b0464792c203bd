import numpy as np

from ..shared.tree_oracles import regions


def tree_contributions(tree, x):
    """A box that holds x adds its mean to the feature that made it, and takes it from its own."""
    boxes = [node for node, inside in regions(tree, x[None]) if inside[0]]
    means = np.array([node["predict"] for node in boxes])
    asked = np.eye(len(x))[[node["feature"] for node in boxes[:-1]]]
    return tree["predict"], means[1:] @ asked - means[:-1] @ asked
