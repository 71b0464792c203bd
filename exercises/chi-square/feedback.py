import numpy as np

from grader.author import Misconception, show

from ..shared.branch_mistakes import NUMBERED_BRANCHES_ONLY, TWO_BRANCHES_ONLY, TWO_CLASSES_ONLY
from ..shared.branches import small_divisions as probes
from ..shared.label_mistakes import counting_steps, integer_labels_only, rounding
from . import reference

axes = {"labels": "rows", "groups": "rows"}

PROPORTIONS_NOT_COUNTS = Misconception(
    "proportions-not-counts",
    "Your table holds proportions of the rows. The statistic compares counts, so that it grows "
    "with the evidence.",
)
EVEN_EXPECTATION = Misconception(
    "even-expectation",
    "You expect every class to be equally common. A useless split would give each branch the "
    "same mix as the whole table, which need not be even.",
)
DIVIDED_BY_OBSERVED = Misconception(
    "divided-by-observed", "You divide by the observed count. Look again at the denominator."
)
MISSING_SQUARE = Misconception(
    "missing-square", "Your differences between observed and expected counts are not squared."
)
YATES_CORRECTION = Misconception(
    "yates-correction",
    "You take 0.5 off each difference, which is Yates's correction. Leave the statistic "
    "uncorrected.",
)
ROOT_OF_TERMS = Misconception(
    "root-of-terms",
    "You take each term's square root, as some tutorials do. Pearson's statistic has no root.",
)
SKIPS_EMPTY_CELLS = Misconception(
    "skips-empty-cells",
    "You leave out a class that is absent from a branch. Some rows of it were expected there, so "
    "that cell counts too.",
)
INTEGER_LABELS_ONLY = integer_labels_only(0)
ROUNDED = rounding("chi_square")


@PROPORTIONS_NOT_COUNTS.instead_of("observed_counts")
def proportions(observed_counts, labels, groups):
    return observed_counts(labels, groups) / len(labels)


@EVEN_EXPECTATION.instead_of("expected_counts")
def even(_, observed):
    return np.broadcast_to(observed.mean(axis=1, keepdims=True), observed.shape)


@DIVIDED_BY_OBSERVED.instead_of("terms")
def over_observed(terms, observed, expected):
    return terms(expected, observed)


@MISSING_SQUARE.instead_of("terms")
def signed(_, observed, expected):
    return (observed - expected) / expected


@MISSING_SQUARE.instead_of("terms")
def absolute(_, observed, expected):
    return np.abs(observed - expected) / expected


@YATES_CORRECTION.instead_of("terms")
def corrected(terms, observed, expected):
    return terms(expected + np.abs(observed - expected) - 0.5, expected)


@ROOT_OF_TERMS.instead_of("terms")
def rooted(terms, observed, expected):
    return np.sqrt(terms(observed, expected))


@SKIPS_EMPTY_CELLS.instead_of("terms")
def where_observed(terms, observed, expected):
    return np.where(observed > 0, terms(observed, expected), 0)


def explain(got, labels, groups):
    observed = reference.observed_counts(labels, groups)
    expected = reference.expected_counts(observed)
    terms = reference.terms(observed, expected)
    yield counting_steps(labels)[0][0]
    for group, seen, due, own in zip(np.unique(groups), observed, expected, terms, strict=True):
        cells = " + ".join(f"({o} − {e:.4g})²/{e:.4g}" for o, e in zip(seen, due, strict=True))
        yield (
            f"Branch `{show(group)}` has {seen.sum()}/{len(labels)} of the rows, so it expects "
            f"that share of each class. Its counts are `{show(seen)}`: {cells} = {own.sum():.4g}."
        )
    yield f"The branches add up to {show(terms.sum())}."
