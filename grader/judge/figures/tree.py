"""A tree, drawn from the top down."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.judge.figures import svg
from grader.judge.results import Figure
from grader.sandbox.replies import printable

_CHAR_WIDTH, _BOX_HEIGHT, _LEVEL_HEIGHT, _GAP = 7.2, 28, 82, 12
_MOST_CHARS = 28
_MOST_NODES = 40


class Node(NamedTuple):
    text: str
    branches: Sequence[tuple[str, "Node"]] = ()  # each with the words on its edge
    mark: str = ""  # a few words that single this node out, such as "first wrong node"


def tree(root: Node, caption: str) -> Figure:
    """A large tree loses its lowest levels, but for the way to a marked node."""
    depth = _depth(root)
    while depth > 1 and _count(_trimmed(root, depth)) > _MOST_NODES:
        depth -= 1
    root = _trimmed(root, depth)
    height = (_depth(root) - 1) * _LEVEL_HEIGHT + _BOX_HEIGHT + 28
    drawing = svg.document(_width(root), height, caption, _draw(root, 0, 6))
    return Figure(caption, drawing, printable("\n".join(_outline(root, "", ""))))


def _depth(node: Node) -> int:
    return 1 + max((_depth(child) for _, child in node.branches), default=0)


def _count(node: Node) -> int:
    return 1 + sum(_count(child) for _, child in node.branches)


def _holds_mark(node: Node) -> bool:
    return bool(node.mark) or any(_holds_mark(child) for _, child in node.branches)


def _trimmed(node: Node, depth: int) -> Node:
    if depth <= 1 and node.branches and not _holds_mark(node):
        return Node("…")
    kept = node.branches[:_MOST_NODES]
    branches = [(_clip(edge), _trimmed(child, depth - 1)) for edge, child in kept]
    return Node(_clip(node.text), branches, node.mark)


def _clip(words: str) -> str:
    return words if len(words) <= _MOST_CHARS else words[: _MOST_CHARS - 1] + "…"


def _box_width(node: Node) -> float:
    return len(node.text) * _CHAR_WIDTH + 22


def _slots(node: Node) -> list[float]:
    return [max(_width(child), len(edge) * _CHAR_WIDTH + _GAP) for edge, child in node.branches]


def _width(node: Node) -> float:
    return max(_box_width(node) + _GAP, len(node.mark) * _CHAR_WIDTH + _GAP, sum(_slots(node)))


def _draw(node: Node, left: float, top: float) -> Iterator[str]:
    middle, slots = left + _width(node) / 2, _slots(node)
    start = middle - sum(slots) / 2
    for slot, (edge, child) in zip(slots, node.branches, strict=True):
        x, y = start + slot / 2, top + _LEVEL_HEIGHT
        below_mark = top + _BOX_HEIGHT + 20 * bool(node.mark)
        path = f"M{middle:.1f} {below_mark}L{x:.1f} {y - 19}"
        yield svg.element("path", d=path, stroke=svg.INK, opacity=0.4)
        yield svg.text(x, y - 6, edge, font_size=11)
        yield from _draw(child, x - _width(child) / 2, y)
        start += slot
    colour = svg.BAD if node.mark else svg.INK
    yield svg.element(
        "rect",
        x=middle - _box_width(node) / 2,
        y=top,
        width=_box_width(node),
        height=_BOX_HEIGHT,
        rx=4 if node.branches else _BOX_HEIGHT / 2,
        fill=colour,
        fill_opacity=0.04 if node.branches else 0.1,
        stroke=colour,
        stroke_opacity=1 if node.mark else 0.5,
        stroke_width=2.5 if node.mark else 1,
    )
    yield svg.text(middle, top + 18.5, node.text)
    if node.mark:
        yield svg.text(middle, top + _BOX_HEIGHT + 16, node.mark, fill=svg.BAD, font_weight=600)


def _outline(node: Node, lead: str, indent: str) -> Iterator[str]:
    yield f"{lead}{node.text}{f'   <- {node.mark}' if node.mark else ''}"
    for at, (edge, child) in enumerate(node.branches, 1):
        elbow, below = ("└─", "   ") if at == len(node.branches) else ("├─", "│  ")
        yield from _outline(child, f"{indent}{elbow} {edge}: ", indent + below)
