"""Draw an exercise's cases from a seed, and judge one reply to one of them."""

import copy
import hashlib
import traceback
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from msgspec import Struct

from grader.judge.checks import Case, Check
from grader.judge.errors import ContentError, Wrong, blaming
from grader.judge.exercise import Exercise
from grader.sandbox.child.plain import encode
from grader.sandbox.replies import decode_value
from grader.sandbox.session import pack_call


class Complaint(Struct, frozen=True):
    message: str
    origin: tuple[str, int]  # the line that raised it: equal origins are the same kind of mistake


class Trial:
    """A case made ready to send and to judge."""

    def __init__(self, exercise: Exercise, arguments: tuple[Any, ...], *, public: bool) -> None:
        self.exercise = exercise
        self.arguments = arguments
        self._public = public

    @cached_property
    def packed(self) -> bytes:
        return pack_call(self.arguments, keep_output=self._public)

    @cached_property
    def expected(self) -> Any:
        with blaming(self.exercise.folder / "reference.py", "the reference"):
            return self.answer_of(self.exercise.reference)

    def answer_of(self, trusted: Callable[..., Any]) -> Any:
        """What an author's function returns here, in the form that a student's answer takes."""
        with np.errstate(all="ignore"):
            return decode_value(encode(trusted(*copy.deepcopy(self.arguments))))

    def complaint(self, got: Any) -> Complaint | None:
        """Why this answer is wrong, or None if it is right."""
        expected = self.expected
        if type(got) is type(expected) and got == expected:
            return None
        return self.compare(got, expected)

    def compare(self, got: Any, expected: Any) -> Complaint | None:
        with blaming(self.exercise.folder / "checks.py", "compare"), np.errstate(all="ignore"):
            try:
                if self.exercise.compare(got, expected, *self.arguments) is not None:
                    raise TypeError("it must raise Wrong to reject an answer, and return nothing")
            except Wrong as wrong:
                *_, (frame, line) = traceback.walk_tb(wrong.__traceback__)
                return Complaint(str(wrong), (frame.f_code.co_filename, line))
        return None


@lru_cache(maxsize=128)
def scored_trials(exercise: Exercise, seed: str) -> dict[str, list[Trial]]:
    """By check name. Public checks are the same for every seed."""
    trials = {}
    for check in exercise.checks:
        stream = ("public",) if check.public else ("hidden", seed)
        drawn = draw(exercise, check, generator(exercise.id, check.name, *stream))
        trials[check.name] = [Trial(exercise, each, public=check.public) for each in drawn]
    return trials


def generator(*labels: str) -> np.random.Generator:
    """Hashed, so that working out one stream reveals neither the seed nor another stream."""
    return np.random.default_rng(int.from_bytes(hashlib.sha256(repr(labels).encode()).digest()))


def draw(exercise: Exercise, check: Check, rng: np.random.Generator) -> list[tuple[Any, ...]]:
    def cases() -> Iterable[Case]:
        if not check.tables:
            yield from check.make_cases(rng)
        for name in check.tables:
            yield from check.make_cases(rng, copy.deepcopy(exercise.table(name)))

    return collect(exercise, "checks.py", f"the check {check.name}", cases)


def collect(
    exercise: Exercise, file_name: str, what: str, cases: Callable[[], Iterable[Case]]
) -> list[tuple[Any, ...]]:
    file, wanted = exercise.folder / file_name, len(exercise.parameters)
    with blaming(file, what):
        # Copied one by one, in case the generator goes on to change an array that it yielded.
        drawn = [copy.deepcopy(each) for each in cases()]
    if not drawn or any(type(each) is not Case or len(each.arguments) != wanted for each in drawn):
        call = f"case({', '.join(exercise.parameters)})"
        raise ContentError(f"{file}: {what} must yield {call}, at least once")
    return [each.arguments for each in drawn]
