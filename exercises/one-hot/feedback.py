from bisect import bisect_left

import numpy as np

from grader.author import Misconception, case, show

from ..shared.labels import mixed
from .checks import COLOURS
from .reference import categories, encode

axes = {"train": "rows", "values": "values"}

COLUMNS_FROM_VALUES = Misconception(
    "columns-from-values",
    "Your columns depend on the values being encoded. The training values alone decide them, so "
    "that every later table has the same columns.",
)
UNSORTED_COLUMNS = Misconception(
    "unsorted-columns", "Your columns are in order of first appearance. They should be sorted."
)
SORTED_AS_TEXT = Misconception(
    "sorted-as-text", "You sort integers as if they were text, which puts 10 before 2."
)
DROPS_FIRST = Misconception(
    "drops-first",
    "You leave out the first category's column, as dummy coding does. Here each has a column.",
)
UNSEEN_AS_KNOWN = Misconception(
    "unseen-as-known",
    "An unseen value gets a 1 in some known category's column. It belongs to none of them.",
)
COLUMN_FOR_UNSEEN = Misconception(
    "column-for-unseen", "You add a column for unseen values. They have none."
)
UNSEEN_CRASHES = Misconception(
    "unseen-crashes",
    "Your function crashes on a value that the training values lack. That is lawful input: the "
    "prompt says what its row holds.",
)
SHARED_ROW = Misconception(
    "shared-row",
    "All your rows are alike. `[row] * n` repeats one list, so a change to it shows in every row.",
)
TRANSPOSED = Misconception(
    "transposed", "Your table is on its side: each value should be a row, not a column."
)

COLUMNS_FROM_VALUES.instead_of("categories")(lambda right, train, values: right(values, values))
COLUMNS_FROM_VALUES.instead_of("categories")(
    lambda right, train, values: right(np.append(train, values), values)
)
UNSORTED_COLUMNS.instead_of("categories")(lambda _, train, values: list(dict.fromkeys(train)))
SORTED_AS_TEXT.instead_of("categories")(lambda right, *both: sorted(right(*both), key=str))
DROPS_FIRST.instead_of("categories")(lambda right, *both: right(*both)[1:])


def unseen_in_column(place):
    def wrong(encode, value, columns):
        return encode(value if value in columns else columns[place(columns, value)], columns)

    return wrong


for place in (
    lambda columns, value: 0,
    lambda columns, value: -1,
    lambda columns, value: min(bisect_left(columns, value), len(columns) - 1),
):
    UNSEEN_AS_KNOWN.instead_of("encode")(unseen_in_column(place))


@COLUMN_FOR_UNSEEN.instead_of("encode")
def with_a_spare(encode, value, columns):
    return [*encode(value, columns), int(value not in columns)]


def crashing_with(error):
    def wrong(encode, value, columns):
        if value not in columns:
            raise error(value)
        return encode(value, columns)

    return wrong


# A dict, `list.index` and `np.where(...)[0][0]` each fail in their own way.
for error in (KeyError, ValueError, IndexError):
    UNSEEN_CRASHES.instead_of("encode")(crashing_with(error))


@SHARED_ROW.instead_of("one_hot")
def one_list(one_hot, train, values):
    return [one_hot(train, values).max(axis=0)] * len(values)


@TRANSPOSED.instead_of("one_hot")
def on_its_side(one_hot, train, values):
    return np.transpose(one_hot(train, values))


def probes(rng):
    for count in [2, 3] * 6:
        names = rng.permutation(COLOURS[:6])
        known = names[:count]
        yield case(known, mixed(rng, known, count + 1))
        yield case(known, known[1:])
        yield case(known, names[count - 1 : count + 1])
    for low, high in ((2, 10), (9, 11), (3, 20), (5, 12)):
        yield case([low, high], [high, low, low])


def explain(got, train, values):
    columns = categories(train, values)
    yield f"The training values' categories, sorted, are `{show(columns)}`: one column each."
    for value in list(dict.fromkeys(values.tolist()))[:6]:
        place = f"has column {columns.index(value)}" if value in columns else "is not among them"
        yield f"`{show(value)}` {place}, so its row is `{show(encode(value, columns))}`."
