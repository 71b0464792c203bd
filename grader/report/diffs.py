"""What changed between two submissions, line by line, at a bounded cost."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel, Postfix, Prefix

# Aligning costs the product of the two lengths. Lines past this many, over all of a submission's
# files, are shown as replaced without a search for what they share.
MAX_ALIGNED_LINES = 15_000
MAX_SHOWN_LINES = 300
MAX_LINE_CHARS = 200
_CONTEXT = 3


class Line(NamedTuple):
    kind: Literal["file", "gap", "kept", "removed", "added"]
    text: str = ""
    number: int | None = None  # in the earlier file if it was removed, and else in the later


class Diff(NamedTuple):
    lines: list[Line]  # empty if nothing changed
    cut_short: bool


def diff(earlier: Mapping[str, str], later: Mapping[str, str]) -> Diff:
    if len(earlier) == len(later) == 1:  # one file is the same file, whatever it was called
        earlier = dict(zip(later, earlier.values(), strict=True))
    lines = list(islice(_of_files(earlier, later), MAX_SHOWN_LINES + 1))
    return Diff(lines[:MAX_SHOWN_LINES], len(lines) > MAX_SHOWN_LINES)


def _of_files(earlier: Mapping[str, str], later: Mapping[str, str]) -> Iterator[Line]:
    budget = MAX_ALIGNED_LINES
    for name in {**later, **earlier}:
        old, new = _lines(earlier.get(name, "")), _lines(later.get(name, ""))
        if old == new:
            continue
        start = Prefix.similarity(old, new)
        tail = Postfix.similarity(old[start:], new[start:])
        old_middle, new_middle = old[start : len(old) - tail], new[start : len(new) - tail]
        blocks = Indel.editops(old_middle[:budget], new_middle[:budget]).as_matching_blocks()
        budget = max(budget - max(len(old_middle), len(new_middle)), 0)
        shared = [(start + each.a, start + each.b, each.size) for each in blocks if each.size]
        yield Line("file", name)
        yield from _hunks(
            old, new, [(0, 0, start), *shared, (len(old) - tail, len(new) - tail, tail)]
        )


def _lines(source: str) -> list[str]:
    """As Python numbers them, which `splitlines` does not do at a form feed."""
    return source.replace("\r\n", "\n").removesuffix("\n").split("\n") if source else []


def _hunks(old: list[str], new: list[str], shared: list[tuple[int, int, int]]) -> Iterator[Line]:
    """`shared` holds where each common run starts in both, and its length."""

    def shown(kind: Literal["kept", "removed", "added"], start: int, end: int) -> Iterator[Line]:
        for index in range(start, end):
            text = (old if kind == "removed" else new)[index]
            cut = text[:MAX_LINE_CHARS] + "…" * (len(text) > MAX_LINE_CHARS)
            yield Line(kind, cut, index + 1)

    old_at = new_at = 0
    for place, (old_start, new_start, size) in enumerate(shared):
        yield from shown("removed", old_at, old_start)
        yield from shown("added", new_at, new_start)
        old_at, new_at = old_start + size, new_start + size
        after, before = _CONTEXT * (place > 0), _CONTEXT * (place < len(shared) - 1)
        if size <= after + before + 1:
            yield from shown("kept", new_start, new_at)
        else:
            yield from shown("kept", new_start, new_start + after)
            yield Line("gap")
            yield from shown("kept", new_at - before, new_at)
