import numpy as np

from grader.author import Misconception, case, show, tie_break

from ..shared.branch_mistakes import unweighted_branches
from ..shared.branches import BRANCH_NAMES
from ..shared.label_mistakes import integer_labels_only
from ..shared.labels import WORDS
from ..shared.splits import TIE, gini
from . import reference
from .checks import categorical, rotations

axes = {"X": "rows features", "y": "rows"}

GINI_CRITERION = Misconception(
    "gini-criterion", "You choose the column by Gini impurity. Information gain uses entropy."
)
UNWEIGHTED_BRANCHES = unweighted_branches()
PUREST_BRANCH = Misconception(
    "purest-branch", "You judge a column by its purest branch alone. Every branch counts."
)
GAIN_RATIO = Misconception(
    "gain-ratio",
    "You divide each gain by the column's own entropy, as C4.5 does. Use the plain gain.",
)
LEAST_GAIN = Misconception(
    "least-gain",
    "You choose the column that gains least. The best leaves the least entropy, and so gains most.",
)
RETURNS_THE_GAIN = Misconception(
    "returns-the-gain", "You return the greatest gain. Return the index of the column that has it."
)
NO_GAIN_NO_ANSWER = Misconception(
    "no-gain-no-answer",
    "When no column gains anything, you choose none. Look at the value that your best so far "
    "starts from.",
)
INTEGER_LABELS_ONLY = integer_labels_only(1)


@tie_break("candidates")
def last_of_equals(candidates, columns):
    return candidates(columns)[::-1]


@GINI_CRITERION.instead_of("entropy")
def by_gini(_, labels):
    return gini(np.array(labels))


@PUREST_BRANCH.instead_of("remainder")
def purest(remainder, branches):
    return min(remainder([branch]) for branch in branches)


@GAIN_RATIO.instead_of("gain")
def over_own_entropy(gain, column, labels):
    return gain(column, labels) / (reference.entropy(column) or 1)


@LEAST_GAIN.instead_of("gain")
def negated(gain, column, labels):
    return -gain(column, labels)


def gains(X, y):
    return [round(reference.gain(column, y.tolist()), 12) + 0 for column in X.T.tolist()]


@RETURNS_THE_GAIN.instead_of("best_category")
def the_gain_itself(best_category, X, y):
    return gains(X, y)[best_category(X, y)]


@NO_GAIN_NO_ANSWER.fails_when
def nothing_gains(X, y):
    return max(gains(X, y)) < TIE


# Two columns, then the labels: the shortest tables on which each other criterion chooses wrongly.
TELLING = """
    0001001 0100000 0000011, 0111101 0010000 0000011, 00010110 01001000 00000111,
    00111111 00100101 00000111, 000011 011221 001112, 001001 010012 000112, 0001011 0012101 0011122,
    000010 012111 000011, 000011 010200 000111, 001001010 001200201 000012222,
    011110100 001020120 000111122, 0100010 0102121 0001122, 0102221 0000101 0011112,
    00011000 01200212 00001111, 0010011 0122020 0001122, 0101210 0112102 0011122,
    00010011 01102212 00000122
"""


def probes(rng):
    for table in TELLING.split(","):
        *columns, y = ([int(digit) for digit in word] for word in table.split())
        yield from rotations(rng, np.transpose(columns), y)
    for rows in (3, 4, 5, 6):
        X, y = categorical(rng, rows, 2, 2, 2)
        yield from rotations(rng, np.column_stack([y, X[:, 1] * 0]), y)
        yield case(np.array(BRANCH_NAMES)[X], y)
        yield case(np.column_stack([X[:, 1] * 0, y]), np.array(WORDS)[y])


def explain(got, X, y):
    before = reference.entropy(y.tolist())
    yield f"The labels have entropy {before:.4g}."
    for at, (column, gain) in enumerate(zip(X.T, gains(X, y), strict=True)):
        branches = [y[column == value].tolist() for value in np.unique(column)]
        parts = ", ".join(f"`{show(branch)}`" for branch in branches)
        terms = " − ".join(f"{len(b)}/{len(y)} × {reference.entropy(b):.4g}" for b in branches)
        yield f"Column {at} divides them into {parts}. Gain: {before:.4g} − {terms} = {gain:.4g}."
