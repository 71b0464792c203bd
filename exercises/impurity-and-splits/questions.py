import numpy as np

from grader.quiz.author import Mistake, number, ordering, ranked, require, single, table, written

from ..shared.quiz_impurity import (
    entropy_of,
    entropy_working,
    gini_working,
    split_gini,
    split_working,
    weighted,
)
from ..shared.quiz_parts import FRUITS, LETTERS, across, down, listed, some

SIDES = ("left", "right")
SPLIT_MISTAKES = ["unweighted-children", "swapped-weights", "one-side-only", "maximises-impurity"]


def a_node(rng):
    counts = rng.integers(1, 9, 3).tolist()
    return counts, np.repeat(FRUITS, counts), f"A node holds these fruit.{table(FRUITS, [counts])}"


def a_split(counts):
    """The labels and groups of the rows that a table of branch by class counts, and its prompt."""
    flat = np.ravel(counts)
    shown = across(["branch", *FRUITS[:2]], left=counts[0], right=counts[1])
    rows = np.repeat(FRUITS[:2] * 2, flat), np.repeat([0, 0, 1, 1], flat)
    return rows, f"A split divides a node's fruit like this.{shown}"


def gini_of_a_node(rng, exercise):
    counts, labels, data = a_node(rng)
    gini = exercise("gini")
    mistakes = {
        "missing-one-minus": "That is the sum of the squares, the chance that two fruit match. "
        "The impurity is 1 minus it.",
        "missing-square": "You leave the proportions unsquared, and they always add up to 1.",
        "counts-not-proportions": "",
        "divided-once": "",
    }
    return number(
        f"{data}What is its Gini impurity?",
        gini(labels),
        gini.mistakes(labels, only=mistakes),
        tolerance=0.005,
        solution=f"There are {sum(counts)} fruit. Take each class's squared proportion from 1: "
        f"{gini_working(counts)}.",
    )


def entropy_of_a_node(rng, exercise):
    counts, labels, data = a_node(rng)
    entropy = exercise("entropy")
    mistakes = ["natural-log", "log-base-10", "missing-minus", "unweighted-logs", "normalised"]
    return number(
        f"{data}What is its entropy, in bits?",
        entropy(labels),
        entropy.mistakes(labels, only=mistakes),
        tolerance=0.01,
        solution=f"There are {sum(counts)} fruit. Add up −p × log₂ p over the classes: "
        f"{entropy_working(counts)}. On a calculator, log₂ p is ln p / ln 2.",
    )


def error_of_a_node(rng, exercise):
    counts, labels, data = a_node(rng)
    require(len(set(counts)) == 3)
    error = exercise("misclassification-error")
    mistakes = {
        "missing-one-minus": "That is the share of fruit that the node gets right, not wrong.",
        "gini-instead": "That is the Gini impurity. Here only the largest class matters.",
        "rarest-class": "",
        "counts-not-proportions": "",
    }
    most = max(counts)
    return number(
        f"{data}What is its misclassification error, as a proportion?",
        error(labels),
        error.mistakes(labels, only=mistakes),
        tolerance=0.005,
        solution=f"As a leaf it would predict {FRUITS[counts.index(most)]}, and be right on {most} "
        f"of {sum(counts)} fruit. The error is 1 − {most}/{sum(counts)} = "
        f"{written(error(labels))}.",
    )


def purest_first(rng, exercise):
    names = [f"Node {letter}" for letter in LETTERS[:4]]
    nodes = dict(zip(names, rng.integers(0, 9, (4, 2)).tolist(), strict=True))
    require(all(sum(counts) >= 3 for counts in nodes.values()))
    gini = exercise("gini")
    order = ranked({name: gini(np.repeat([0, 1], nodes[name])) for name in names}, gap=0.02)
    hint = "That order runs from the most mixed node to the purest. A pure node has impurity 0."
    return ordering(
        "Put these nodes in order of Gini impurity, lowest first."
        + table(["node", *FRUITS[:2]], [[name, *nodes[name]] for name in names]),
        order,
        [Mistake(order[::-1], "reversed-order", hint)],
        solution="Only the proportions matter, not the node's size.\n\n"
        + "\n".join(f"- {name}: {gini_working(nodes[name])}" for name in order),
    )


def gain_of_a_split(rng, exercise):
    counts = rng.integers(0, 7, (2, 2)).tolist()
    sizes, parent = list(map(sum, counts)), np.sum(counts, axis=0).tolist()
    require(min(sizes) >= 2 and sizes[0] != sizes[1] and min(parent) >= 2)
    after = [entropy_of(each) for each in counts]
    left_over = np.average(after, weights=sizes)
    require(0.1 < left_over < entropy_of(parent) - 0.1)
    rows, data = a_split(counts)
    gain = exercise("information-gain")
    mistakes = {
        "remainder-only": "That is the entropy left after the split, not how far it has fallen.",
        **dict.fromkeys(["natural-log", "gini-criterion", "unweighted-branches"], ""),
        "reversed-subtraction": "",
    }
    return number(
        f"{data}What is the information gain, in bits?",
        gain(*rows),
        gain.mistakes(*rows, only=mistakes),
        tolerance=0.01,
        solution=f"- Entropy before the split: {entropy_working(parent)}\n"
        f"- Left: {entropy_working(counts[0])}\n- Right: {entropy_working(counts[1])}\n"
        f"- Weighted by size: {weighted(sizes, after)}\n\n"
        f"The gain is {written(entropy_of(parent))} − {written(left_over)} ≈ "
        f"{written(gain(*rows))}.",
    )


def column_to_split_on(rng, exercise):
    columns = {"teacher": ("absent", "present"), "parents' mood": ("good", "bad")}
    columns["homework"] = ("done", "not done")
    names, days = list(columns), ("good", "bad")
    X, y = rng.integers(0, 2, (8, 3)), rng.permutation([0] * 5 + [1] * 3)
    branches = {
        name: np.bincount(2 * X[:, at] + y, minlength=4).reshape(2, 2).tolist()
        for at, name in enumerate(names)
    }
    require(all(sum(side) for sides in branches.values() for side in sides))
    ranked({name: split_gini(sides) for name, sides in branches.items()}, gap=0.02, top=1)
    best_split, case = exercise("best-split"), (X.astype(float), y)
    best = names[best_split(*case)[0]]

    steps = [
        [
            name,
            *(f"{value} → {n} : {m}" for value, (n, m) in zip(columns[name], sides, strict=True)),
            split_working(sides),
        ]
        for name, sides in branches.items()
    ]
    rows = [[*(columns[n][v] for n, v in zip(names, row, strict=True))] for row in X.tolist()]
    return single(
        "Was it a good day at school?"
        + table([*names, "day"], [[*row, days[day]] for row, day in zip(rows, y, strict=True)])
        + "To predict the day, which column would a tree split on first, by Gini impurity?",
        best,
        [
            *(name for name in names if name != best),
            *best_split.mistakes(*case, only=SPLIT_MISTAKES, pick=lambda split: names[split[0]]),
        ],
        solution="Count good days : bad days in each branch, and weight its Gini impurity by its "
        f"size.{table(['column', 'one branch', 'the other', 'weighted Gini'], steps)}"
        f"The least is that of {best}.",
    )


def best_threshold(rng, exercise):
    masses = sorted(some(rng, range(100, 200, 10), 6))
    y = rng.integers(0, 2, 6).tolist()
    require(np.count_nonzero(np.diff(y)) >= 2)

    def test(threshold):
        return f"mass ≤ {written(threshold)}"

    branches = {
        test((masses[at - 1] + masses[at]) / 2): [
            [side.count(0), side.count(1)] for side in (y[:at], y[at:])
        ]
        for at in range(1, 6)
    }
    ranked({name: split_gini(sides) for name, sides in branches.items()}, gap=0.02, top=1)
    best_split, case = exercise("best-split"), (np.array(masses, dtype=float)[:, None], y)
    best = test(best_split(*case)[1])
    steps = [
        [name, *(f"{apples} : {lemons}" for apples, lemons in sides), split_working(sides)]
        for name, sides in branches.items()
    ]
    return single(
        "Six fruit were weighed, in grams."
        + down({"mass": masses, "fruit": [FRUITS[label] for label in y]})
        + "Which split has the least weighted Gini impurity?",
        best,
        [
            *(name for name in branches if name != best),
            *best_split.mistakes(*case, only=SPLIT_MISTAKES, pick=lambda split: test(split[1])),
        ],
        solution="Count apples : lemons on each side, and weight its Gini impurity by its size."
        + table(["split", *SIDES, "weighted Gini"], steps)
        + f"The least is that of {best}.",
    )


def chi_square_of_a_split(rng, exercise):
    # Ten or twenty fruit keep the expected counts short.
    observed = rng.multinomial(rng.choice([10, 20]), rng.dirichlet([3] * 4)).reshape(2, 2)
    require(observed.min() >= 1)
    sizes, classes, count = observed.sum(axis=1), observed.sum(axis=0), observed.sum()
    expected = np.outer(sizes, classes) / count
    require(abs(observed - expected).min() > 0.75)
    rows, data = a_split(observed.tolist())
    chi_square = exercise("chi-square")
    mistakes = ["even-expectation", "divided-by-observed", "yates-correction", "root-of-terms"]
    steps = [
        [
            f"{SIDES[side]}, {FRUITS[kind]}",
            observed[side, kind],
            f"{sizes[side]} × {classes[kind]} / {count} = {written(each)}",
            (observed[side, kind] - each) ** 2 / each,
        ]
        for (side, kind), each in np.ndenumerate(expected)
    ]
    return number(
        f"{data}What is Pearson's chi-square statistic of branch against class, with no "
        "continuity correction?",
        chi_square(*rows),
        chi_square.mistakes(*rows, only=[*mistakes, "proportions-not-counts"]),
        tolerance=0.02,
        solution="A useless split would give each branch the node's own mix, so the count "
        "expected in a cell is its branch's total × its class's total / all the fruit."
        + table(["cell", "observed O", "expected E", "(O − E)² / E"], steps)
        + f"The last column adds up to {written(chi_square(*rows), 2)}.",
    )


def variance_removed(rng, exercise):
    sizes, means = some(rng, [2, 3], 2), some(rng, range(4, 14), 2)
    offsets = [rng.integers(-3, 4, size - 1).tolist() for size in sizes]
    branches = [
        [mean + offset for offset in [*each, -sum(each)]]
        for mean, each in zip(means, offsets, strict=True)
    ]
    targets = branches[0] + branches[1]
    require(abs(means[0] - means[1]) >= 2 and min(targets) > 0)
    rows = np.array(targets, dtype=float), np.repeat([0, 1], sizes)
    reduction = exercise("variance-reduction")
    mistakes = {
        "remainder-only": "That is the variance left after the split, not how far it has fallen.",
        **dict.fromkeys(["sample-variance", "sum-of-squares", "standard-deviation"], ""),
        **dict.fromkeys(["unweighted-branches", "reversed-subtraction"], ""),
    }

    def working(values):
        mean = sum(values) / len(values)
        squares = " + ".join(written((value - mean) ** 2) for value in values)
        variance = written(np.var(values))
        return f"mean {written(mean)}, variance ({squares})/{len(values)} = {variance}"

    after = [float(np.var(each)) for each in branches]
    return number(
        f"A regression tree splits five rows. The targets {listed(branches[0])} go left, and "
        f"{listed(branches[1])} go right. By how much does the split reduce the variance? Use the "
        "population variance, which divides by the number of rows.",
        reduction(*rows),
        reduction.mistakes(*rows, only=mistakes),
        tolerance=0.02,
        solution="A variance is the mean squared distance from the mean.\n\n"
        f"- All five: {working(targets)}\n- Left: {working(branches[0])}\n"
        f"- Right: {working(branches[1])}\n- Weighted by size: {weighted(sizes, after)}\n\n"
        f"The reduction is {written(np.var(targets))} − "
        f"{written(np.average(after, weights=sizes))} = {written(reduction(*rows))}.",
    )
