"""Small things that the shipped quizzes draw and write alike."""

from collections.abc import Iterable, Mapping, Sequence
from string import ascii_uppercase
from typing import Any, TypeVar

import numpy as np

from grader.quiz.author import Figure, scatter, table, written

_Item = TypeVar("_Item")
Point = Sequence[float]

LETTERS = ascii_uppercase
FRUITS = ("apple", "lemon", "pear")
GRID = [(x, y) for x in range(9) for y in range(9)]


def some(rng: np.random.Generator, items: Iterable[_Item], count: int) -> list[_Item]:
    """That many different items, in a random order."""
    listed = list(items)
    return [listed[at] for at in rng.permutation(len(listed))[:count]]


def one(rng: np.random.Generator, items: Sequence[_Item]) -> _Item:
    return items[int(rng.integers(len(items)))]


def listed(items: Iterable[object]) -> str:
    *first, last = map(str, items)
    return f"{', '.join(first)} and {last}" if first else last


def factor(value: float) -> str:
    """A number as it is written after a sign or under a power."""
    return f"({written(value)})" if value < 0 else written(value)


def point(values: Point) -> str:
    return f"({', '.join(map(written, values))})"


def total(terms: Sequence[float], names: Sequence[str] = ()) -> str:
    """A sum with its signs between the terms, such as 2x − y + 3."""
    text = ""
    for value, name in zip(terms, [*names, *[""] * len(terms)], strict=False):
        size = "" if name and abs(value) == 1 else written(abs(value))
        text += f" {'−' if value < 0 else '+'} {size}{name}"
    return text[3:] if terms[0] >= 0 else f"−{text[3:]}"


def products(first: Point, second: Point) -> str:
    """An inner product, written out."""
    return " + ".join(f"{factor(a)} × {factor(b)}" for a, b in zip(first, second, strict=True))


def across(header: Sequence[Any], **rows: Iterable[Any]) -> str:
    """A table with a row for each keyword."""
    return table(header, [[name, *row] for name, row in rows.items()])


def down(columns: Mapping[str, Iterable[Any]]) -> str:
    """A table from its columns, for data that would be too wide for a phone across."""
    return table(list(columns), zip(*columns.values(), strict=True))


def squared_distance(first: Point, second: Point) -> float:
    return sum((a - b) ** 2 for a, b in zip(first, second, strict=True))


def places_table(places: Sequence[Point], labels: Sequence[str] = (), **more: Iterable[Any]) -> str:
    xs, ys = zip(*places, strict=True)
    classes = {"class": labels} if labels else {}
    return down({"point": LETTERS[: len(places)], "x": xs, "y": ys, **classes, **more})


def plot(points: Sequence[Point], labels: Sequence[str], caption: str, **options: Any) -> Figure:
    """Lettered points, to scale. The text alternative lists them, which a screen reader can use."""
    names = LETTERS[: len(points)]
    drawn = scatter(
        np.array(points), labels, caption, axes=("x", "y"), names=names, to_scale=True, **options
    )
    lines = [
        f"{name} at {point(place)}: class {label}"
        for name, place, label in zip(names, points, labels, strict=True)
    ]
    if "star" in options:
        lines.append(f"The star at {point(options['star'])}")
    if "ringed" in options:
        lines.append(f"Ringed: {listed(names[at] for at in sorted(options['ringed']))}")
    lines += [f"Line: {line.name}" for line in options.get("lines", ()) if line.name]
    return Figure(caption, drawn.svg, "\n".join(lines))
