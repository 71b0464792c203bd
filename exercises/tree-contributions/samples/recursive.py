def tree_contributions(tree, x):
    if tree.get("feature") is None:
        return [tree["predict"], [0 for _ in x]]
    side = "left" if x[tree["feature"]] <= tree["threshold"] else "right"
    below, parts = tree_contributions(tree[side], x)
    parts[tree["feature"]] += round(below - tree["predict"], 6)
    return [tree["predict"], parts]
