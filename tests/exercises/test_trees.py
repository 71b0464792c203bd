"""The tree format, and the checkers of single trees."""

import itertools

import numpy as np
import pytest

from exercises.shared.tree_growth import Rules, growth_of
from exercises.shared.trees import fitted, nodes, predict, random_tree, read_tree
from grader.author import Wrong
from grader.judge.cases import Trial
from grader.judge.feedback.aids import aids_for
from grader.sandbox.replies import Opaque

XOR = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]), np.array([0, 1, 1, 0])
LINE = np.array([[1.0], [2.0], [3.0], [4.0]])


def leaf(label):
    return {"predict": label}


def split(feature, threshold, left, right):
    return {"feature": feature, "threshold": threshold, "left": left, "right": right}


def ask(feature, label, **branches):
    return {"feature": feature, "predict": label, "branches": branches}


@pytest.fixture
def complaint(catalog):
    def about(exercise_id, got, *arguments):
        found = Trial(catalog.exercise(exercise_id), arguments, public=True).complaint(got)
        return found.message if found else ""

    return about


@pytest.mark.parametrize(
    ("got", "words"),
    [
        (Opaque("Node"), "should be a dict, but it is an object of type Node"),
        ({}, "The root has no key 'predict'"),
        (split(0, 1, leaf(0), 1), "root → right should be a dict"),
        (split(2, 1, leaf(0), leaf(1)), "from 0 to 1"),
        (split(-1, 1, leaf(0), leaf(1)), "from 0 to 1"),
        (split(0, float("nan"), leaf(0), leaf(1)), "NaN"),
        (split(0, 1, leaf([0]), leaf(1)), "should be one label"),
        ({"feature": 0, "threshold": 1, "left": leaf(0)}, "has no key 'right'"),
    ],
)
def test_the_reader_says_what_is_malformed_and_where(got, words):
    with pytest.raises(Wrong, match=words):
        read_tree(got, 2)


def test_the_reader_refuses_a_huge_tree_without_reading_it_all():
    tree = leaf(0)
    for _ in range(45):
        tree = split(0, 1, tree, tree)
    with pytest.raises(Wrong, match="over 1000 nodes"):
        read_tree(tree, 1)


def test_the_reader_drops_other_keys_and_unused_fields():
    blank = {"feature": None, "threshold": None, "left": None, "right": None}
    got = split(1.0, 2, leaf("a") | blank, leaf("b")) | {"gini": Opaque("Anything")}
    assert read_tree(got, 2) == split(1, 2, leaf("a"), leaf("b"))


def test_every_leaf_of_a_random_tree_is_reached():
    rng = np.random.default_rng(0)
    X = rng.integers(0, 5, (20, 3)).astype(float)
    tree = fitted(random_tree(rng, X, 5), X, np.arange(20), splits=False)
    leaves = {node["predict"] for _, node in nodes(tree) if "predict" in node}
    assert {predict(tree, row) for row in X} == leaves
    assert len(leaves) > 3


@pytest.mark.parametrize("regression", [False, True])
def test_a_stump_is_accepted_exactly_when_brute_force_finds_none_better(regression):
    def error(y):
        shares = np.unique(y, return_counts=True)[1] / len(y)
        return len(y) * (y.var() if regression else 1 - shares @ shares)

    rng = np.random.default_rng(1)
    for _ in range(40):
        X, y = rng.integers(0, 4, (9, 3)).astype(float), rng.permutation(np.arange(9) % 3)
        rules = Rules(1, int(rng.integers(1, 4)), regression)
        costs = {}
        for feature, threshold in itertools.product(range(3), repeat=2):
            left = X[:, feature] <= threshold
            if left.any() and not left.all():
                allowed = min(left.sum(), (~left).sum()) >= rules.min_leaf
                costs[feature, threshold] = error(y[left]) + error(y[~left]) if allowed else np.nan
        least = min(cost for cost in [np.inf, *costs.values()] if cost == cost)
        for question, cost in costs.items():
            summary = {"summary": np.ndarray.mean} if regression else {}
            stump = fitted(split(*question, {}, {}), X, y, **summary, splits=False)
            stump = read_tree(stump, 3, prediction=lambda value, _: float(value))
            assert (growth_of(stump, X, y, rules).flaw is None) == (cost <= least + 1e-9)


@pytest.mark.parametrize(
    "tree",
    [
        leaf(0),
        leaf(1),
        split(0, 0, split(1, 0.9, leaf(0), leaf(1)), split(1, 0, leaf(1), leaf(0))),
        split(1, 0.5, split(0, 0, leaf(0), leaf(1)), split(0, 0, leaf(1), leaf(0))),
    ],
)
def test_with_no_gain_a_split_and_a_stop_are_both_right(complaint, tree):
    assert not complaint("cart", tree, *XOR, 2)


@pytest.mark.parametrize(
    ("tree", "max_depth", "words"),
    [
        (leaf(0), 1, "a split would lower"),
        (split(0, 2, leaf(0), leaf(1)), 0, "must be a leaf"),
        (split(0, 1, leaf(0), leaf(1)), 1, "the best lowers it by 0.5"),
        (split(0, 4, leaf(0), leaf(1)), 1, "one side empty"),
        (split(0, 2, leaf(0), leaf("1")), 1, "root → right predicts '1'"),
        (split(0, 2, split(0, 1, leaf(0), leaf(0)), leaf(1)), 2, "all have one label"),
    ],
)
def test_cart_names_the_rule_that_is_broken(complaint, tree, max_depth, words):
    assert words in complaint("cart", tree, LINE, np.array([0, 0, 1, 1]), max_depth)


def test_the_drawing_marks_the_highest_wrong_node_alone(catalog):
    aids = aids_for(catalog.exercise("cart"))
    got = split(0, 0, split(1, 0, leaf(1), leaf(1)), leaf(1))
    _, figure = aids.working(got, aids.trial((*XOR, 2)))
    marked = [line for line in figure.text.splitlines() if "<-" in line]
    assert marked == ["└─ no: 1   <- first wrong node"]


def test_a_regression_leaf_may_be_rounded_to_four_places_but_not_two(complaint):
    table = LINE[:3], np.array([0.0, 0.0, 1.0]), 3, 2
    assert not complaint("regression-tree", leaf(0.3333), *table)
    assert "the mean of its rows" in complaint("regression-tree", leaf(0.33), *table)


def test_equal_targets_may_be_split_or_not(complaint):
    for tree in (leaf(0.1), split(0, 1, leaf(0.1), leaf(0.1))):
        assert not complaint("regression-tree", tree, LINE, np.full(4, 0.1), 3, 1)


def test_the_school_day_table_splits_on_mood_and_predicts_a_good_day(catalog, complaint):
    exercise = catalog.exercise("id3")
    table = exercise.table("school-day")
    arguments = table.X, table.y, np.array([["present", "good", "not done"]])

    predictions, tree = exercise.reference(*arguments)

    assert (table.columns[tree["feature"]], predictions) == ("parents' mood", ["good"])
    assert np.array_equal(np.c_[table.X, table.y], exercise.module("checks.py").SCHOOL_DAYS)
    said = complaint("id3", [["good"], ask(0, "good")], *arguments)
    assert "gains 0.0247576, but feature 1 gains 0.31976" in said


@pytest.mark.parametrize(
    ("branches", "prediction", "words"),
    [
        ({}, 1, None),
        ({"r": leaf(1)}, 1, None),
        ({"r": leaf(0)}, 0, "the majority of its parent's rows is 1"),
        ({"r": ask(0, 1)}, 1, "has no rows"),
        ({}, 0, "It predicts 1, but you return 0"),
        ({"p": ask(0, 1, a=leaf(1))}, 1, "all have one label"),
    ],
)
def test_id3_where_a_category_has_no_rows(complaint, branches, prediction, words):
    X = np.array([list(row) for row in ("ap", "ap", "aq", "bp", "bp", "br")])
    tree = ask(0, 0, a=ask(1, 1, **{"p": leaf(1), "q": leaf(0)} | branches), b=leaf(0))
    arguments = X, np.array([1, 1, 0, 0, 0, 0]), np.array([["a", "r"]])
    said = complaint("id3", [[prediction], tree], *arguments)
    assert words in said if words else not said


def test_id3_needs_a_branch_for_each_category_of_its_rows(complaint):
    X = np.array([["a"], ["b"]])
    said = complaint("id3", [[0, 0], ask(0, 0, a=leaf(0))], X, np.array([0, 1]), X)
    assert "no branch for 'b'" in said


def test_pruning_may_drop_a_splits_prediction_but_not_move_its_threshold(complaint):
    stump = split(0, 2.5, leaf(0), leaf(1))
    arguments = stump | leaf(0), LINE, np.array([0, 0, 1, 1])
    assert not complaint("prune", stump, *arguments)
    assert "it asked `x[0] ≤ 2.5`" in complaint("prune", stump | {"threshold": 2}, *arguments)
