from itertools import product

from ..shared.tree_oracles import regions


def prune(tree, X_val, y_val):
    """Of every possible pruning, the smallest among those that make fewest errors."""
    options = {}
    for node, inside in reversed(list(regions(tree, X_val))):
        found = [(int(sum(y_val[inside] != node["predict"])), 1, {"predict": node["predict"]})]
        if "feature" in node:
            for left, right in product(options[id(node["left"])], options[id(node["right"])]):
                split = node | {"left": left[2], "right": right[2]}
                found.append((left[0] + right[0], left[1] + right[1], split))
        options[id(node)] = found
    return min(options[id(tree)], key=lambda option: option[:2])[2]
