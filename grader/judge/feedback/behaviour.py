"""How a function behaves on one case: a student's as observed, or a mistake's as predicted."""

import zlib
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

from grader.judge.cases import Trial
from grader.judge.feedback.aids import Aids
from grader.judge.misconceptions import Misconception, Replacement
from grader.judge.show import show
from grader.sandbox.replies import Reply


class Behaviour(NamedTuple):
    failure: object  # None if right; equal failures are failures of the same kind
    crashed: bool
    answer: Any  # the value's fingerprint, or the exception's name

    @property
    def wrong(self) -> bool:
        return self.failure is not None

    @property
    def token(self) -> str:
        return f"{zlib.crc32(show(self.answer).encode()):08x}" if self.wrong else ""


class Fit(IntEnum):
    """How an observation bears on a hypothesis, worst first."""

    CONTRADICTS = 0  # it predicts a wrong answer here, and the student gave another answer
    UNEXPLAINED = 1  # the student failed in a way that it says nothing about
    POSSIBLE = 2  # its prediction hangs on a tie, which the student may have settled a third way
    SUPPORTS = 3  # the student gave the very wrong answer that it predicts
    RIGHT = 4


def observe(aids: Aids, trial: Trial, reply: Reply) -> Behaviour:
    if reply.fault:
        return _crash(reply.fault.exception or reply.fault.kind.value)
    return _answer(aids, trial, reply.value)


class Hypothesis:
    """The reference with some mistakes in it. With none, it is the reference."""

    def __init__(self, aids: Aids, parts: Sequence[tuple[Misconception, Replacement]]) -> None:
        self._aids = aids
        self.parts = tuple(parts)
        self.misconceptions = [misconception for misconception, _ in parts]
        self._predictions: dict[Trial, tuple[Behaviour, Behaviour]] = {}

    def without(self, misconception: Misconception) -> "Hypothesis":
        return Hypothesis(self._aids, [part for part in self.parts if part[0] is not misconception])

    def fit(self, trial: Trial, seen: Behaviour, *, remember: bool = False) -> Fit:
        if not self.parts:
            return Fit.UNEXPLAINED if seen.wrong else Fit.RIGHT
        first, last = prediction = self._predictions.get(trial) or self.predict(trial)
        if remember:
            self._predictions[trial] = prediction
        if not seen.wrong and not (first.wrong and last.wrong):
            return Fit.RIGHT
        if not (first.wrong or last.wrong):
            return Fit.UNEXPLAINED
        if seen.crashed:
            foreseen = seen in (first, last)
            return Fit.SUPPORTS if foreseen else Fit.UNEXPLAINED
        answers = [each.answer for each in prediction if not each.crashed]
        if not answers:
            return Fit.CONTRADICTS
        tolerance = self._aids.exercise.manifest.tolerance
        fit = _agreement(seen.answer, answers[0], answers[-1], tolerance)
        return fit if seen.wrong else min(fit, Fit.POSSIBLE)

    def can_pass(self, trials: Sequence[Trial]) -> bool:
        return any(self._passes(function, trials) for function in self._functions)

    def always_passes(self, trials: Sequence[Trial]) -> bool:
        return all(self._passes(function, trials) for function in self._functions)

    def predict(self, trial: Trial) -> tuple[Behaviour, Behaviour]:
        behaviours = [self._run(function, trial) for function in self._functions]
        return behaviours[0], behaviours[-1]

    @cached_property
    def _functions(self) -> list[Callable[..., Any]]:
        """With ties settled the reference's way and, if the author gave one, the opposite way."""
        replacements = [replacement for _, replacement in self.parts]
        ways = [[], self._aids.tie_breaks] if self._aids.tie_breaks else [[]]
        return [self._aids.assemble([*way, *replacements]) for way in ways]

    def _passes(self, function: Callable[..., Any], trials: Sequence[Trial]) -> bool:
        return not any(self._run(function, trial).wrong for trial in trials)

    def _run(self, function: Callable[..., Any], trial: Trial) -> Behaviour:
        try:
            value = trial.answer_of(function)
        except Exception as error:  # crashing is one way for a wrong implementation to be wrong
            return _crash(type(error).__name__)
        return _answer(self._aids, trial, value)


def _crash(name: str) -> Behaviour:
    return Behaviour(name, True, name)


def _answer(aids: Aids, trial: Trial, value: Any) -> Behaviour:
    complaint = trial.complaint(value)
    return Behaviour(complaint and complaint.origin, False, aids.fingerprint(value, trial))


def _agreement(seen: Any, first: Any, last: Any, tolerance: float) -> Fit:
    """Part by part, since each part of an answer may have had a tie of its own."""
    if _same(seen, first, tolerance) or _same(seen, last, tolerance):
        return Fit.SUPPORTS
    answers = (seen, first, last)
    if all(isinstance(each, list) for each in answers) and len(set(map(len, answers))) == 1:
        return min(_agreement(a, b, c, tolerance) for a, b, c in zip(*answers, strict=True))
    return Fit.CONTRADICTS if _same(first, last, tolerance) else Fit.POSSIBLE


def _same(one: Any, other: Any, tolerance: float) -> bool:
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_same, one, other, [tolerance] * len(one)))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_same(one[k], other[k], tolerance) for k in one)
    if isinstance(one, int | float) and isinstance(other, int | float) and one != other:
        if one != one or other != other:
            return one != one and other != other
        return max(abs(one), abs(other)) < 1e300 and abs(one - other) <= tolerance
    return bool(one == other)
