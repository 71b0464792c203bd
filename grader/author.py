"""All that an exercise's files import from grader. docs/authoring.md is the guide."""

from grader.judge import expect
from grader.judge.checks import Case, case, check
from grader.judge.errors import Wrong
from grader.judge.figures.scatter import Line, scatter
from grader.judge.figures.tree import Node, tree
from grader.judge.misconceptions import Misconception, tie_break
from grader.judge.results import Figure
from grader.judge.show import show
from grader.judge.tables import Table

__all__ = [
    "Case",
    "Figure",
    "Line",
    "Misconception",
    "Node",
    "Table",
    "Wrong",
    "case",
    "check",
    "expect",
    "scatter",
    "show",
    "tie_break",
    "tree",
]
