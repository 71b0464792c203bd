import numpy as np

from grader.author import case, check

from ..shared.labels import WORDS, odd_integers
from ..shared.tree_flaws import reject
from .lawful import first_flaw

CATEGORIES = np.array(["red", "green", "blue", "grey"])
SCHOOL_DAYS = [
    ["absent", "good", "done", "good"],
    ["present", "bad", "done", "good"],
    ["absent", "good", "not done", "good"],
    ["absent", "bad", "done", "bad"],
    ["present", "bad", "not done", "bad"],
    ["absent", "good", "not done", "good"],
    ["present", "bad", "done", "good"],
    ["absent", "good", "not done", "good"],
    ["absent", "good", "done", "good"],
]


def compare(got, expected, X, y, X_query):
    reject(first_flaw(got, X, y, X_query))


def spelt(columns, queries=""):
    """A small case. Each word of `columns` is a column, the last the labels; a query is a word."""
    table = np.array([list(column) for column in columns.split()]).T
    X, y = table[:, :-1], table[:, -1].astype(int)
    return X, y, np.array([list(row) for row in queries.split()]) if queries else X[:1]


def disguised(rng, columns, queries=""):
    """The same, with other names and the columns in another order."""
    X, y, X_query = spelt(columns, queries)
    words = rng.permutation([*CATEGORIES, *WORDS])
    names = dict(zip(sorted({*columns, *queries} - {" "}), words, strict=False))
    rename, order = np.vectorize(names.get, otypes=[words.dtype]), rng.permutation(X.shape[1])
    return case(rename(X)[:, order], rename(y.astype(str)), rename(X_query)[:, order])


def coded(rng, rows, levels, classes):
    """Distinct rows, whose labels lean on the first and last columns. The queries are some rows."""
    cells = rng.choice(np.prod(levels), rows, replace=False)
    codes = np.column_stack(np.unravel_index(cells, levels))
    score = codes[:, 0] + codes[:, -1] + rng.normal(0, 0.7, rows)
    X = CATEGORIES[codes]
    return X, np.array(WORDS)[np.argsort(np.argsort(score)) * classes // rows], X[:4]


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    days = np.array(SCHOOL_DAYS)
    queries = [["present", "good", "not done"], ["absent", "bad", "done"]]
    yield case(days[:, :-1], days[:, -1], queries)
    yield case([["rain"], ["sun"], ["sun"]], ["stay", "go", "go"], [["rain"], ["fog"]])


@check(points=2)
def two_categories(rng):
    """Columns of two categories

    Each node takes the column of greatest gain among its own rows.
    """
    for rows, features in ((8, 3), (12, 4), (20, 5)):
        yield case(*coded(rng, rows, [2] * features, 2))


@check(points=2)
def many_categories(rng):
    """More categories and classes

    A split has a branch for each category. Lower down, some categories have no rows left.
    """
    for rows, levels, classes in ((9, (3, 4), 3), (14, (3, 2, 4), 2), (20, (4, 3, 2, 3), 4)):
        yield case(*coded(rng, rows, levels, classes))


@check(points=1.5)
def close_calls(rng):
    """Close calls

    Tables on which another measure or other weights would choose another column, and one on which
    both branches need the same column.
    """
    for columns in ("aabbbb pppqqq 220112", "aaab ppqq 0111", "aaabbb ppqppq 001110"):
        yield disguised(rng, columns)


@check(points=0.5, tables=["school-day"], edge=True)
def school_days(rng, table):
    """School days

    The worked example's rows, in another order and with numbers for labels.
    """
    table = table.sample(rng)
    yield case(table.X, odd_integers(rng, 2)[(table.y == "good").astype(int)], table.X[:5])


@check(points=1, edge=True)
def no_columns_left(rng):
    """No columns left

    Equal rows may have different labels. When every column is used, the majority decides.
    """
    yield disguised(rng, "aaab 0110", "a b")
    yield disguised(rng, "aaaaabb pppqqpq 0110022", "ap bq")


@check(points=1.5, edge=True)
def no_branch(rng):
    """No rows left, and unseen categories

    A query may have a category that none of a node's rows has, or that no row at all has.
    """
    yield disguised(rng, "aaabbb ppqppr 110000", "ar aq br")
    yield disguised(rng, "aaabbb ppqppr 110000", "az zp zz")


@check(points=0.5, edge=True)
def extremes(rng):
    """Extremes

    One row, one class, and columns that gain nothing.
    """
    yield disguised(rng, "a p 0")
    yield disguised(rng, "abb pqr 000")
    yield disguised(rng, "aabb pqpq 0110")
