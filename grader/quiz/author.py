"""All that a quiz's questions.py imports from grader. docs/writing-quizzes.md is the guide."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, TypeVar

from grader.judge.figures.scatter import Line, scatter
from grader.judge.figures.tree import Node, tree
from grader.judge.results import Figure
from grader.quiz.building import (
    Mistake,
    matching,
    multiple,
    number,
    ordering,
    require,
    single,
    text,
)
from grader.quiz.numbers import written

__all__ = [
    "Figure",
    "Line",
    "Mistake",
    "Node",
    "matching",
    "multiple",
    "number",
    "ordering",
    "ranked",
    "require",
    "scatter",
    "single",
    "table",
    "text",
    "tree",
    "written",
]

_Name = TypeVar("_Name")


def ranked(scores: Mapping[_Name, float], gap: float = 1e-9, top: int | None = None) -> list[_Name]:
    """The names from least to greatest score, or the `top` least.

    Draws again unless each of them is more than `gap` below the next.
    """
    names = sorted(scores, key=scores.__getitem__)
    for lower, higher in list(pairwise(names))[:top]:
        require(scores[higher] - scores[lower] > gap)
    return names[:top]


def table(header: Sequence[Any], rows: Iterable[Iterable[Any]]) -> str:
    """Markdown, padded to read well as text too, with the blank lines that it needs around it."""
    cells = [[_cell(value) for value in row] for row in [header, *rows]]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    lines = [f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells]
    return "\n\n" + "\n".join(lines) + "\n\n"


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value.replace("|", "\\|")
    return written(float(value))
