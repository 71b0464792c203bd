import math

from grader.quiz.author import Mistake, matching, multiple, number, require, single, table, written

from ..shared.quiz_parts import FRUITS, LETTERS, listed, one
from ..shared.tree_drawing import draw_tree, question
from ..shared.trees import is_leaf, nodes, route

FEATURES = ("x", "y")
CAPTION = "A decision tree. A row goes left when the answer is yes."


def a_tree(rng, leaves):
    """Up to three splits deep, on values from 0 to 10. Its leaves are lettered from the left."""
    names = iter(LETTERS)

    def grow(count, box, levels):
        if count == 1:
            return {"predict": f"leaf {next(names)}"}
        feature = int(rng.integers(2))
        low, high = box[feature]
        require(high - low >= 4)
        threshold = int(rng.integers(low + 2, high - 1))
        room = 2 ** (levels - 1)
        left = int(rng.integers(max(1, count - room), min(room, count - 1) + 1))
        return {
            "feature": feature,
            "threshold": threshold,
            "left": grow(left, box | {feature: (low, threshold)}, levels - 1),
            "right": grow(count - left, box | {feature: (threshold, high)}, levels - 1),
        }

    return grow(leaves, {0: (0, 10), 1: (0, 10)}, 3)


def leaves_of(tree):
    return {node["predict"]: path for path, node in nodes(tree) if is_leaf(node)}


def parts_of_a_tree(rng, exercise):
    count = int(rng.integers(4, 7))
    tree = a_tree(rng, count)
    leaves = leaves_of(tree)
    leaf = one(rng, list(leaves))
    depth = len(leaves[leaf])
    splits, edges, steps = "Nodes that split, the root included", "Edges", f"The depth of {leaf}"
    answer = {"Leaves": count, splits: count - 1, edges: 2 * count - 2, steps: depth}
    return matching(
        "Count the parts of this tree. The root is at depth 0.",
        answer,
        [
            *sorted(set(range(1, 12)) - set(answer.values())),
            Mistake((splits, 2 * count - 1), "leaves-as-splits", "That counts the leaves too."),
            Mistake((splits, count - 2), "root-left-out", "The root splits too."),
            Mistake((edges, 2 * count - 1), "edge-per-node", "No edge leads to the root."),
            Mistake((steps, depth + 1), "depth-in-nodes", "Count edges from the root, not nodes."),
        ],
        figure=draw_tree(tree, CAPTION, names=FEATURES),
        solution=f"The {count} leaves make predictions, and the other {count - 1} nodes ask "
        f"questions. Each question has two edges below it, which makes {2 * count - 2}. The way "
        f"from the root to {leaf} is {', '.join(leaves[leaf])}, so its depth is {depth}.",
    )


def trace_a_row(rng, exercise):
    tree = a_tree(rng, 5)
    row = rng.integers(1, 10, 2).tolist()
    visited = [node for _, node in route(tree, row)][:-1]
    require(len({node["feature"] for node in visited}) == 2)
    predict, case = exercise("tree-predict"), (tree, [row])
    (leaf,) = predict(*case)
    mistakes = {
        "strict-less-than": "A value that equals the threshold passes the test ≤, and goes left.",
        "swapped-sides": "You go right on yes and left on no. It is the other way round.",
        "root-feature-only": "",
    }
    steps = [
        f"- Is {question(node, FEATURES)}? {FEATURES[node['feature']]} is {row[node['feature']]}, "
        f"so {'yes' if side == 'left' else 'no'}: go {side}."
        for node, side in zip(visited, leaves_of(tree)[leaf], strict=True)
    ]
    return single(
        f"Where does the row with x = {row[0]} and y = {row[1]} end up?",
        leaf,
        [
            *(other for other in leaves_of(tree) if other != leaf),
            *predict.mistakes(*case, only=mistakes, pick=lambda leaves: leaves[0]),
        ],
        figure=draw_tree(tree, CAPTION, names=FEATURES),
        solution="\n".join(steps) + f"\n\nThe row ends in {leaf}.",
    )


def region_of_a_leaf(rng, exercise):
    tree = a_tree(rng, 5)
    leaves, at = leaves_of(tree), dict(nodes(tree))
    leaf = one(rng, [name for name, path in leaves.items() if len(path) == 3])
    path = leaves[leaf]
    tests = [(at[path[:depth]], side == "left") for depth, side in enumerate(path)]
    require(len({node["feature"] for node, _ in tests}) == 2)

    def box(tests):
        bounds = [[0, 10], [0, 10]]
        for node, is_upper in tests:
            bounds[node["feature"]][is_upper] = node["threshold"]
        return bounds

    def area(tests):
        return math.prod(high - low for low, high in box(tests))

    (x_low, x_high), (y_low, y_high) = box(tests)
    passed = [
        f"{FEATURES[node['feature']]} {'≤' if yes else '>'} {node['threshold']}"
        for node, yes in tests
    ]
    return number(
        "This tree divides the square in which x and y run from 0 to 10 among its leaves. What "
        f"is the area of the part that belongs to {leaf}?",
        area(tests),
        [
            Mistake(
                area(tests[-1:]),
                "last-split-only",
                "You use the last split alone. A row must pass every split on the way to the leaf.",
            ),
            Mistake(
                area(tests[:-1]),
                "parent-region",
                "That is the area of the node above the leaf, before its split divides it.",
            ),
        ],
        figure=draw_tree(tree, CAPTION, names=FEATURES),
        solution=f"To reach {leaf} a row needs {listed(passed)}. Each split cuts parallel to an "
        f"axis, so that is a rectangle: x from {x_low} to {x_high}, and y from {y_low} to "
        f"{y_high}. Its area is {x_high - x_low} × {y_high - y_low} = {area(tests)}.",
    )


def where_growth_stops(rng, exercise):
    deepest, fewest = int(rng.integers(3, 6)), int(rng.integers(5, 9))
    rows, stopped, going = [], {}, []
    for letter in LETTERS[:5]:
        name, depth = f"Node {letter}", deepest - one(rng, [0, 1, 1, 2, 2])
        size = one(rng, [fewest - 2, fewest, fewest, fewest + 3, fewest + 6])
        apples = one(rng, [0, size, *rng.integers(1, size, 6).tolist()])
        rows.append([name, depth, apples, size - apples])
        reasons = {
            "it is pure": apples in (0, size),
            f"it is at depth {deepest}": depth == deepest,
            f"it has only {size} rows": size < fewest,
        }
        if any(reasons.values()):
            stopped[name] = listed(reason for reason, holds in reasons.items() if holds)
        elif size == fewest:
            hint = f"It has exactly {fewest} rows, which is not fewer than {fewest}."
            going.append(Mistake(name, "stops-at-the-minimum", hint))
        else:
            hint = f"It is mixed, is only at depth {depth} and has {size} rows, so it is split."
            going.append(Mistake(name, "stops-too-soon", hint))
    require(stopped and going)
    return multiple(
        f"A tree stops splitting at a node that is pure, is at depth {deepest}, or has fewer "
        f"than {fewest} rows. It splits every other node."
        + table(["node", "depth", *FRUITS[:2]], rows)
        + "Which of these nodes become leaves?",
        stopped,
        going,
        solution="Any one rule is enough.\n\n"
        + "\n".join(f"- {name} is a leaf: {why}." for name, why in stopped.items())
        + f"\n\nNo rule stops {listed(each.answer for each in going)}.",
    )


def errors_after_pruning(rng, exercise):
    # A row for each leaf, and a column for each class. The left leaf predicts apple.
    training, held_out = rng.integers(0, 9, (2, 2)).tolist(), rng.integers(0, 7, (2, 2)).tolist()
    require(training[0][0] > training[0][1] and training[1][1] > training[1][0])
    totals = [sum(column) for column in zip(*training, strict=True)]
    require(totals[0] != totals[1] and all(map(sum, held_out)))
    kept = totals.index(max(totals))

    def errors(counts):
        """With the split, and with one leaf in its place."""
        return counts[0][1] + counts[1][0], counts[0][1 - kept] + counts[1][1 - kept]

    before, after = errors(held_out)
    on_training = errors(training)
    other_class = held_out[0][kept] + held_out[1][kept]
    shown = [
        [f"{side}, {purpose}", *counts[at]]
        for purpose, counts in (("training", training), ("validation", held_out))
        for at, side in enumerate(("left leaf", "right leaf"))
    ]
    return number(
        "A node splits into two leaves. Any leaf predicts the most common class of its training "
        "rows. These rows reach the two leaves."
        + table(["rows", *FRUITS[:2]], shown)
        + "Reduced-error pruning tries making the node itself a leaf. By how much would that "
        "change the number of validation errors? Give a negative number for a fall.",
        after - before,
        [
            Mistake(
                on_training[1] - on_training[0],
                "judged-on-training-rows",
                "That is the change on the training rows, where a split never looks worse. "
                "Pruning goes by the validation rows.",
            ),
            Mistake(
                other_class - before,
                "wrong-majority",
                f"The new leaf predicts {FRUITS[kept]}, the training rows' most common class.",
            ),
            Mistake(before - after, "reversed-sign", "The size is right, but not the sign."),
        ],
        solution=f"The left leaf predicts apple and the right one lemon, so the split makes "
        f"{held_out[0][1]} + {held_out[1][0]} = {before} validation errors. The node's training "
        f"rows are {totals[0]} apple and {totals[1]} lemon, so as a leaf it would predict "
        f"{FRUITS[kept]} and make {held_out[0][1 - kept]} + {held_out[1][1 - kept]} = {after}. "
        f"The change is {after} − {before} = {written(after - before)}, so the split is "
        f"{'pruned' if after < before else 'kept'}.",
    )


def chance_of_a_feature(rng, exercise):
    offered, splits = int(rng.integers(3, 11)), int(rng.integers(2, 5))
    features, chance = offered**2, 1 / offered
    missed = (1 - chance) ** splits
    return number(
        f"A random forest has p = {features} features, and offers each split √p of them, drawn at "
        f"random. One feature is far stronger than the rest. What is the chance that it is offered "
        f"to none of a tree's first {splits} splits?",
        missed,
        [
            Mistake(
                1 - chance,
                "drawn-once-per-tree",
                "That is the chance for one draw. The features are drawn afresh at each split.",
            ),
            Mistake(1 - missed, "complement", "That is the chance that some split is offered it."),
            Mistake(
                (1 - 1 / features) ** splits,
                "one-candidate",
                f"You offer each split one feature. It is offered √{features} = {offered}.",
            ),
        ],
        tolerance=0.005,
        solution=f"Each split is offered √{features} = {offered} features, so it misses a given "
        f"one with chance 1 − {offered}/{features} = {offered - 1}/{offered}. The draws are "
        f"independent, so the answer is ({offered - 1}/{offered})^{splits} = {written(missed)}. "
        "Such trees must start with other features, which makes the forest's trees less alike.",
    )
