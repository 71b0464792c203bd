"""Make a failing case smaller and tidier while it still fails in the same way."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.judge.cases import Trial
from grader.judge.feedback.aids import Aids, size_of
from grader.judge.show import show_call
from grader.sandbox.replies import Reply
from grader.sandbox.session import Session

CALL_SECONDS = 0.2
_BUDGET_CPU_SECONDS = 0.25  # the judge's and the child's together
_BATCH = 8


def shrink(
    aids: Aids,
    session: Session,
    trial: Trial,
    reply: Reply,
    still_fails: Callable[[Trial, Reply], bool],
) -> tuple[Trial, Reply]:
    deadline = time.thread_time() + session.spent_seconds + _BUDGET_CPU_SECONDS
    untried = candidates(aids, trial.arguments)
    while time.thread_time() + session.spent_seconds < deadline:
        batch = list(islice(untried, _BATCH))
        if not batch:
            break
        replies = session.call([each.packed for each in batch], CALL_SECONDS)
        if found := next((p for p in zip(batch, replies, strict=False) if still_fails(*p)), None):
            trial, reply = found
            untried = candidates(aids, trial.arguments)
    return trial, reply


def candidates(aids: Aids, arguments: Sequence[Any]) -> Iterator[Trial]:
    names = aids.exercise.parameters
    axes = {names.index(name): spec.split() for name, spec in aids.axes.items()}
    bulk = _bulk(arguments)
    for source in (aids.simpler(arguments), _cut(arguments, axes), _tidied(arguments, axes)):
        for candidate in source:
            if _bulk(candidate) < bulk and aids.valid(candidate):
                yield aids.trial(candidate)


def _bulk(arguments: Sequence[Any]) -> tuple[int, int, int]:
    text = show_call("", arguments)
    return size_of(arguments), len(text), sum(int(char) for char in text if "0" <= char <= "9")


def _cut(arguments: Sequence[Any], axes: dict[int, list[str]]) -> Iterator[list[Any]]:
    """Drop rows or columns, from every argument that shares the axis. Large cuts come first."""
    lengths = {
        axis: length
        for at, names in axes.items()
        for axis, length in zip(names, np.shape(arguments[at]), strict=False)
    }
    for axis, length in lengths.items():
        width = length // 2
        while width:
            for start in range(0, length, width):
                yield [
                    np.delete(value, slice(start, start + width), axes[at].index(axis))
                    if axis in axes.get(at, ())
                    else value
                    for at, value in enumerate(arguments)
                ]
            width //= 2


def _tidied(arguments: Sequence[Any], axes: dict[int, list[str]]) -> Iterator[list[Any]]:
    for at in axes:
        value = arguments[at]
        if isinstance(value, np.ndarray):
            options: Sequence[Any] = list(_tidier_arrays(value))
        else:
            options = [value // 2, value - 2, value - 1] if type(value) is int else []
        for option in options:
            yield [*arguments[:at], option, *arguments[at + 1 :]]


def _tidier_arrays(values: NDArray[Any]) -> Iterator[NDArray[Any]]:
    if values.size == 0 or values.dtype.kind not in "if":
        return
    ranks = np.unique(values, return_inverse=True)[1].reshape(values.shape)
    yield ranks.astype(values.dtype)
    if values.dtype.kind == "f":
        yield from (np.round(values, places) + 0 for places in (0, 1, 2))
