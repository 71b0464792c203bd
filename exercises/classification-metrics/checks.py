import numpy as np

from grader.author import case, check

from ..shared.labels import WORDS, mixed, odd_integers
from ..shared.metrics import comparing

compare = comparing("accuracy", "precision", "recall")


def predictions(rng, classes, rows):
    """Mostly right. Every class is predicted rightly once, and taken for the next one once."""
    every = np.arange(classes)
    y_true = mixed(rng, every, rows - 2 * classes)
    y_pred = np.where(rng.random(len(y_true)) < 0.6, y_true, mixed(rng, every, len(y_true)))
    pairs = np.hstack([[y_true, y_pred], [every, every], [every, np.roll(every, 1)]])
    return rng.permutation(pairs, axis=1)


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    yield case([1, 1, 1, 1, 0, 0, 0, 0], [1, 1, 0, 0, 1, 0, 0, 0], 1)
    yield case([0, 1, 1], [1, 1, 1], 1)


@check(points=2)
def two_classes(rng):
    """Two classes

    Labels 0 and 1, of which 1 is the positive class.
    """
    for rows in (11, 23, 61, 199):
        yield case(*predictions(rng, 2, rows), 1)


@check(points=2, tables=["clinic"])
def a_rare_class(rng, table):
    """A rare class

    A screening rule on a table of patients, few of whom are ill.
    """
    glucose = table.X[:, table.columns.index("glucose")]
    for quantile in rng.uniform([0.3, 0.7], [0.5, 0.9]):
        flagged = glucose > np.quantile(glucose, quantile)
        yield case((table.y == "ill").astype(int), flagged.astype(int), 1)


@check(points=1)
def any_positive_class(rng):
    """Another positive class

    The positive class is whichever one `positive` names.
    """
    for rows in (13, 37, 101):
        yield case(*predictions(rng, 2, rows), 0)


@check(points=2)
def many_classes(rng):
    """Three or more classes

    A prediction is accurate only if it is the very label, even where neither is positive.
    """
    for classes, rows in ((3, 29), (5, 53), (30, 150)):
        yield case(*predictions(rng, classes, rows), int(rng.integers(classes)))


@check(points=1, edge=True)
def any_labels(rng):
    """Strings, gaps and negative labels

    A label is only a name: it may be a word, or any integer.
    """
    for names in (np.array(WORDS[:2]), odd_integers(rng, 2)):
        for positive in names.tolist():
            yield case(*names[predictions(rng, 2, 15)], positive)


@check(points=1, edge=True)
def no_positives(rng):
    """No positives

    The positive class may be missing from the predictions, from the truth, or from both.
    """
    labels = mixed(rng, [0, 1], int(rng.integers(5, 20)))
    yield case(labels, labels * 0, 1)
    yield case(labels * 0, labels, 1)
    yield case(labels * 0, labels * 0, 1)
