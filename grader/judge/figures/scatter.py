"""Labelled points in a plane, with boundaries, a query and its neighbours."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from grader.judge.figures import svg
from grader.judge.results import Figure
from grader.sandbox.replies import printable

_WIDTH, _LEFT, _TOP = 380, 46, 12
_PLOT = np.array([320, 220])
_GRID = np.array([44, 11])  # characters, which are about twice as tall as they are wide
_COLOURS = ("#3b82f6", "#e08a00", "#a855f7", "#0d9fb3", "#db5fa2", "#8a8f98")
_SHAPES = (
    "m-6 0a6 6 0 1 0 12 0a6 6 0 1 0 -12 0",
    "m-5.5 -5.5h11v11h-11z",
    "m0 -7l7 12h-14z",
    "m0 -7l7 7l-7 7l-7 -7z",
)
_STAR = "m0 -10l2.9 6.5l7.1 .7l-5.3 4.8l1.5 7l-6.2 -3.6l-6.2 3.6l1.5 -7l-5.3 -4.8l7.1 -.7z"
_LETTERS = "oxvsdwzn"
_TONES = {
    "right": (svg.GOOD, "none", "#"),
    "wrong": (svg.BAD, "7 4", ":"),
    "plain": (svg.INK, "none", "+"),
    "faint": (svg.INK, "2 4", "."),
}


class Line(NamedTuple):
    """The points where `normal · (x, y) = offset`."""

    normal: tuple[float, float]
    offset: float
    name: str = ""
    tone: Literal["right", "wrong", "plain", "faint"] = "plain"


def scatter(
    points: ArrayLike,
    labels: Sequence[Any] | NDArray[Any],
    caption: str,
    *,
    axes: tuple[str, str] = ("feature 0", "feature 1"),
    lines: Sequence[Line] = (),
    star: ArrayLike | None = None,
    ringed: Sequence[int] | NDArray[Any] = (),
    names: Sequence[str] = (),
    legend: str = "class {}",
    to_scale: bool = False,
) -> Figure:
    """`points` has one or two columns. `ringed` points are joined to the `star`, if there is one.

    `names` are written beside the points. Use `to_scale` where distances or angles matter.
    """
    plane = _Plane(points, star, to_scale)
    classes = list(dict.fromkeys(sorted(np.asarray(labels).tolist())))
    kinds = [classes.index(label) for label in np.asarray(labels).tolist()]
    chosen = [int(row) for row in ringed]
    picture = _Picture(
        plane, kinds, [legend.format(each) for each in classes], lines, chosen, names, axes
    )
    return Figure(caption, picture.svg(caption), picture.text())


class _Plane:
    def __init__(self, points: ArrayLike, star: ArrayLike | None, to_scale: bool) -> None:
        given = np.asarray(points, dtype=float)
        given = given.reshape(len(given), -1)
        self.flat = given.shape[1] == 1
        self.points = np.pad(given, ((0, 0), (0, 2 - given.shape[1])))
        self.star = None if star is None else np.append(np.asarray(star, dtype=float), 0)[:2]
        everything = self.points if self.star is None else np.vstack([self.points, self.star])
        middle = (everything.min(0) + everything.max(0)) / 2
        spread = np.ptp(everything, axis=0)
        span = np.where(spread > 0, spread * 1.3, 2.0)
        self.size = np.array([_PLOT[0], 80]) if self.flat else _PLOT
        if to_scale and not self.flat:
            span = (span / self.size).max() * self.size
        self.low, self.high = middle - span / 2, middle + span / 2

    def share(self, point: NDArray[Any]) -> NDArray[Any]:
        """How far across and down the plot a point is, from 0 to 1."""
        across, up = (point - self.low) / (self.high - self.low)
        return np.array([across, 1 - up])

    def ends(self, line: Line) -> list[NDArray[Any]]:
        """Where the line leaves the plot; none if it misses."""
        found = []
        for axis in (0, 1):
            if line.normal[1 - axis]:
                for edge in (self.low[axis], self.high[axis]):
                    other = (line.offset - line.normal[axis] * edge) / line.normal[1 - axis]
                    if self.low[1 - axis] <= other <= self.high[1 - axis]:
                        found.append((other, edge) if axis else (edge, other))
        return [np.array(end) for end in (min(found), max(found))] if found else []

    def ticks(self, axis: int) -> list[float]:
        rough = (self.high[axis] - self.low[axis]) / 7
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough)
        first, last = math.ceil(self.low[axis] / step), math.floor(self.high[axis] / step)
        return [round(step * count, 12) for count in range(first, last + 1)]


class _Picture(NamedTuple):
    plane: _Plane
    kinds: list[int]
    classes: list[str]
    lines: Sequence[Line]
    ringed: list[int]
    names: Sequence[str]
    axes: tuple[str, str]

    def svg(self, caption: str) -> str:
        legend = list(self._legend(_TOP + self.plane.size[1] + 58))
        parts = [*self._frame(), *self._boundaries(), *self._marks(), *(p for p, _ in legend)]
        return svg.document(_WIDTH, legend[-1][1] + 12, caption, parts)

    def text(self) -> str:
        plane = self.plane
        size = np.array([_GRID[0], 3]) if plane.flat else _GRID
        grid = np.full(size[::-1], " ")

        def put(point: NDArray[Any], mark: str) -> None:
            column, row = np.clip(np.rint(plane.share(point) * (size - 1)), 0, size - 1).astype(int)
            while column + 1 < size[0] and grid[row, column].isalpha() and mark.isalpha():
                column += 1  # points in one place stand side by side
            grid[row, column] = mark

        # A cell holds one character, so longer names are looked up in the key.
        short = all(len(name) == 1 for name in self.names)
        tags = self.names if short else [chr(ord("a") + row % 26) for row in range(len(self.names))]
        for line in self.lines:
            if ends := plane.ends(line):
                for point in np.linspace(ends[0], ends[1], _GRID[0]):
                    put(point, _TONES[line.tone][2])
        if plane.star is not None:
            put(plane.star, "*")
        for row, point in enumerate(plane.points):
            letter = tags[row] if self.names else _letter(self.kinds[row])
            put(point, letter.upper() if row in self.ringed else letter)

        rows = [f"|{''.join(cells)}|" for cells in grid]
        ranges = [
            f"{way}: {self.axes[axis]}, {plane.low[axis]:.3g} to {plane.high[axis]:.3g}"
            for axis, way in enumerate(["across"] if plane.flat else ["across", "up"])
        ]
        key = [f"{_letter(kind)} {name}" for kind, name in enumerate(self.classes)]
        if self.names:
            key = [
                f"{tag}: {self.classes[kind]}" + ("" if short else f", {name}")
                for tag, name, kind in zip(tags, self.names, self.kinds, strict=True)
            ]
        key += ["* query"] * (plane.star is not None) + ["capitals: chosen"] * bool(self.ringed)
        lines = [f"{_TONES[line.tone][2]} {line.name}" for line in self.lines if line.name]
        edge = f"+{'-' * size[0]}+"
        return printable("\n".join([edge, *rows, edge, "; ".join(ranges), "   ".join(key), *lines]))

    def _at(self, point: NDArray[Any]) -> tuple[float, float]:
        x, y = self.plane.share(point) * self.plane.size + (_LEFT, _TOP)
        return round(float(x), 1), round(float(y), 1)

    def _frame(self) -> Iterator[str]:
        plane = self.plane
        width, height = plane.size.tolist()
        faint = {"stroke": svg.INK, "opacity": 0.13, "fill": "none"}
        yield svg.element("rect", "", x=_LEFT, y=_TOP, width=width, height=height, rx=4, **faint)
        for tick in plane.ticks(0):
            x = self._at(np.array([tick, 0]))[0]
            yield svg.element("path", "", d=f"M{x} {_TOP}v{height}", **faint)
            yield svg.text(x, _TOP + height + 16, f"{tick:g}", font_size=11)
        yield svg.text(_LEFT + width / 2, _TOP + height + 34, self.axes[0])
        if plane.flat:
            return
        for tick in plane.ticks(1):
            y = self._at(np.array([0, tick]))[1]
            yield svg.element("path", "", d=f"M{_LEFT} {y}h{width}", **faint)
            yield svg.text(_LEFT - 6, y + 4, f"{tick:g}", "end", font_size=11)
        yield svg.text(-_TOP - height / 2, 13, self.axes[1], transform="rotate(-90)")

    def _boundaries(self) -> Iterator[str]:
        for line in self.lines:
            if ends := self.plane.ends(line):
                yield _stroke(line.tone, self._at(ends[0]), self._at(ends[1]))

    def _marks(self) -> Iterator[str]:
        plane = self.plane
        star = None if plane.star is None else self._at(plane.star)
        sharing = Counter(map(self._at, plane.points))
        placed: Counter[tuple[float, float]] = Counter()
        for row, point in enumerate(plane.points):
            x, y = spot = self._at(point)
            y += 13 * (placed[spot] - (sharing[spot] - 1) / 2)  # points in one place are stacked
            placed[spot] += 1
            if row in self.ringed:
                yield svg.element("circle", cx=x, cy=y, r=11, fill="none", stroke=svg.INK)
                if star:
                    yield _stroke("faint", star, (x, y))
            yield _marker(self.kinds[row], x, y)
            if self.names:
                yield svg.text(x + 9, y - 8, self.names[row], "start", font_weight=600)
        if star:
            yield svg.element("path", d=f"M{star[0]} {star[1]}{_STAR}", fill=svg.INK)

    def _legend(self, y: float) -> Iterator[tuple[str, float]]:
        x = _LEFT
        for kind, name in enumerate(self.classes):
            words = name[:30]
            if x > _LEFT and x + 20 + 7 * len(words) > _WIDTH:
                x, y = _LEFT, y + 20
            yield _marker(kind, x + 6, y - 4) + svg.text(x + 18, y, words, "start"), y
            x += 34 + 7 * len(words)
        for line in self.lines:
            if line.name:
                y += 20
                sample = _stroke(line.tone, (_LEFT, y - 4), (_LEFT + 26, y - 4))
                yield sample + svg.text(_LEFT + 34, y, line.name, "start"), y


def _letter(kind: int) -> str:
    return _LETTERS[kind % len(_LETTERS)]


def _marker(kind: int, x: float, y: float) -> str:
    shape, colour = _SHAPES[kind % len(_SHAPES)], _COLOURS[kind % len(_COLOURS)]
    return svg.element("path", d=f"M{x} {y}{shape}", fill=colour)


def _stroke(tone: str, start: tuple[float, float], end: tuple[float, float]) -> str:
    colour, dashes, _ = _TONES[tone]
    path = f"M{start[0]} {start[1]}L{end[0]} {end[1]}"
    width = 1.2 if tone == "faint" else 2
    return svg.element("path", d=path, stroke=colour, stroke_width=width, stroke_dasharray=dashes)
