"""The first wrong node of a student's tree: reject it, tell it from others, and show it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from numpy.typing import NDArray

from grader.author import Figure, Wrong, show

from .tree_drawing import FIRST_WRONG, draw_tree
from .trees import Path, Tree, place


class Visit(NamedTuple):
    path: Path
    node: Tree
    rows: list[int]  # those that reach the node
    number: int = 0  # which tree, in a forest


class Flaw(NamedTuple):
    at: Visit
    kind: str
    complaint: str  # a sentence whose subject, the node, is left out
    detail: Any = None  # what the node does, in a form that is the same for every spelling of it

    @property
    def message(self) -> str:
        where = place(self.at.path)
        return f"{where[0].upper()}{where[1:]} {self.complaint}"


def first(flaws: Iterable[Flaw | None]) -> Flaw | None:
    """The highest. Rows settle a tie, since left and right depend on which tied split was taken."""
    return min(
        filter(None, flaws),
        key=lambda flaw: (flaw.at.number, len(flaw.at.path), flaw.at.rows),
        default=None,
    )


def reject(flaw: Flaw | None) -> None:
    if flaw:
        raise Wrong(flaw.message)


def signature(flaw: Flaw | None) -> str:
    """A fingerprint that ignores how ties fell in the rest of the tree."""
    return f"{flaw.kind} {flaw.detail}" if flaw else "lawful"


def minority_vote(at: Visit, labels: list[Any], whose: str = "its") -> Flaw | None:
    said, commonest = at.node["predict"], max(dict.fromkeys(labels), key=labels.count)
    if labels.count(said) == labels.count(commonest):
        return None
    complaint = f"predicts {show(said)}, but the majority of {whose} rows is {show(commonest)}."
    return Flaw(at, "prediction", complaint, said)


def arrivals(flaw: Flaw, y: NDArray[Any], noun: str = "labels") -> str:
    rows, where = flaw.at.rows, place(flaw.at.path)
    if not rows:
        return f"No row reaches {where}."
    return f"The rows that reach {where} are `{show(rows)}`, with {noun} `{show(y[rows])}`."


def marked(tree: Tree, flaw: Flaw, caption: str = "Your tree.") -> Figure:
    return draw_tree(tree, caption, {flaw.at.path: FIRST_WRONG})
