"""For checkers: take a returned value apart, or raise Wrong with a message that says why not.

A returned value is hostile plain data: None, bool, int, float, str, list (for a list, tuple or
array), dict, or a stand-in for any other object. `what` names the value in messages.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.judge.errors import Wrong
from grader.judge.show import counted, describe, show

_RESULT = "the result"
_LARGEST = 1e300


def number(got: Any, what: str = _RESULT) -> float:
    """A finite number."""
    if type(got) not in (int, float):
        raise Wrong(f"{_start(what)} should be a number, but it is {describe(got)}.")
    if got != got:
        raise Wrong(
            f"{_start(what)} is NaN (not a number), which comes from steps such as 0 / 0, "
            "0 × log(0) or the mean of nothing."
        )
    if abs(got) > _LARGEST:
        raise Wrong(f"{_start(what)} is infinite, which comes from steps such as 1 / 0 or log(0).")
    return float(got)


def index(got: Any, size: int, what: str = _RESULT) -> int:
    """A whole number from 0 to `size` − 1."""
    value = number(got, what)
    if not value.is_integer() or not 0 <= value < size:
        raise Wrong(
            f"{_start(what)} should be a whole number from 0 to {size - 1}, but it is {show(got)}."
        )
    return int(value)


def label(got: Any, what: str = _RESULT) -> Any:
    """One number or string. Compare it by value, with `==`."""
    if not isinstance(got, int | float | str) or got != got:
        raise Wrong(f"{_start(what)} should be one label, but it is {describe(got)}.")
    return got


def labels(got: Any, count: int, each: str = "row") -> list[Any]:
    """A flat sequence with one label for each of `count` rows."""
    if not isinstance(got, list) or len(got) != count:
        raise Wrong(
            f"Return a sequence with one label for each {each}, {count} here. "
            f"Your function returned {describe(got)}."
        )
    return [label(item, f"the entry for {each} {row}") for row, item in enumerate(got)]


def values(got: Any, *names: str) -> list[Any]:
    """Exactly as many values as there are names."""
    if not isinstance(got, list) or len(got) != len(names):
        raise Wrong(
            f"Return {counted(len(names), 'value')}, `({', '.join(names)})`. "
            f"Your function returned {describe(got)}."
        )
    return got


def fields(got: Any, *keys: Any, what: str = _RESULT) -> list[Any]:
    """The values of these keys in a dict, which may hold others too."""
    if not isinstance(got, dict):
        raise Wrong(f"{_start(what)} should be a dict, but it is {describe(got)}.")
    if absent := [key for key in keys if key not in got]:
        raise Wrong(f"{_start(what)} has no key {show(absent[0])}.")
    return [got[key] for key in keys]


def array(got: Any, shape: tuple[int, ...], what: str = _RESULT) -> NDArray[np.float64]:
    """Finite numbers in exactly this shape. True and False count as 1 and 0."""
    level = [got]
    for length in shape:
        if any(not isinstance(part, list) or len(part) != length for part in level):
            raise _misshapen(got, shape, what)
        level = [item for part in level for item in part]
    kinds = set(map(type, level))
    if list in kinds:
        raise _misshapen(got, shape, what)
    if kinds != {float} or not math.isfinite(sum(level)):
        entry = f"an entry of {what}"
        level = [item if isinstance(item, bool) else number(item, entry) for item in level]
    return np.array(level, dtype=float).reshape(shape)


def close(
    got: Any, expected: Any, tolerance: float, *, relative: float = 0, what: str = _RESULT
) -> None:
    """Like `expected` in structure, with numbers within `tolerance + relative × |expected|`."""
    if isinstance(expected, np.ndarray | np.generic):
        expected = expected.tolist()
    if type(expected) in (int, float):
        if abs(number(got, what) - expected) > tolerance + relative * abs(expected):
            raise Wrong(f"{_start(what)} is {show(got)}, but it should be {show(expected)}.")
    elif (numbers := _as_numbers(expected)) is not None:
        mine = array(got, numbers.shape, what)
        off = np.argwhere(np.abs(mine - numbers) > tolerance + relative * np.abs(numbers))
        if len(off):
            at = tuple(off[0].tolist())
            raise Wrong(
                f"Entry {list(at)} of {what} is {show(mine[at])}, "
                f"but it should be {show(numbers[at])}."
            )
    elif isinstance(expected, dict):
        for key, item in zip(expected, fields(got, *expected, what=what), strict=True):
            close(item, expected[key], tolerance, relative=relative, what=f"{what}[{key!r}]")
    elif isinstance(expected, list | tuple):
        if not isinstance(got, list) or len(got) != len(expected):
            raise Wrong(
                f"{_start(what)} should hold {counted(len(expected), 'value')}, "
                f"but it is {describe(got)}."
            )
        for place, (item, right) in enumerate(zip(got, expected, strict=True)):
            close(item, right, tolerance, relative=relative, what=f"item {place} of {what}")
    elif got != expected:
        raise Wrong(f"{_start(what)} is {show(got)}, but it should be {show(expected)}.")


def _as_numbers(expected: Any) -> NDArray[Any] | None:
    try:
        numbers = np.array(expected)
    except ValueError:  # ragged
        return None
    return numbers if numbers.ndim and numbers.dtype.kind in "if" else None


def _misshapen(got: Any, shape: tuple[int, ...], what: str) -> Wrong:
    found, level = [], [got]
    while level and all(isinstance(part, list) and len(part) == len(level[0]) for part in level):
        found.append(len(level[0]))
        level = [item for part in level for item in part]
    if any(isinstance(part, list) for part in level):
        actual = "its rows differ in length"
    else:
        actual = f"it has shape {tuple(found)}" if found else f"it is {describe(got)}"
    return Wrong(f"{_start(what)} should be an array of shape {shape}, but {actual}.")


def _start(what: str) -> str:
    return what[:1].upper() + what[1:]
