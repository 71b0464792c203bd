"""An exercise as a question uses it: for the right answer, and for where each mistake leads."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from grader.judge.checks import case
from grader.judge.exercise import Exercise
from grader.judge.feedback.aids import aids_for
from grader.judge.misconceptions import Replacement
from grader.quiz.building import Mistake


class Reference:
    """Arguments are given as to `case`. Answers are plain data: arrays and tuples become lists."""

    def __init__(self, exercise: Exercise, on_tie: Callable[[str], None]) -> None:
        self._exercise = exercise
        self._aids = aids_for(exercise)
        self._on_tie = on_tie

    def __call__(self, *arguments: Any) -> Any:
        trial = self._aids.trial(case(*arguments).arguments)
        for other_way in self._aids.tie_breaks:
            if not _alike(trial.answer_of(_assembled(self._exercise, other_way)), trial.expected):
                self._on_tie(self._exercise.id)
        return trial.expected

    def mistakes(
        self,
        *arguments: Any,
        only: Mapping[str, str] | Iterable[str] | None = None,
        pick: Callable[[Any], Any] = lambda answer: answer,
    ) -> list[Mistake]:
        """What the misconceptions give, where that is an answer and not the right one.

        `only` names those that a person can make by hand; as a dict it rewords their hints too,
        and an empty hint keeps the exercise's. `pick` turns a return value into the quiz's answer.
        """
        trial = self._aids.trial(case(*arguments).arguments)
        right = pick(trial.expected)
        known = {each.id: each for each in self._aids.misconceptions}
        found = []
        for name in known if only is None else only:
            if name not in known:
                raise LookupError(f"{self._exercise.id} has no misconception {name!r}")
            hint = (only[name] if isinstance(only, Mapping) else "") or known[name].hint
            for replacement in known[name].replacements:
                wrong_version = _assembled(self._exercise, replacement)
                try:
                    returned = trial.answer_of(wrong_version)
                except Exception:  # a mistake that crashes leads to no answer
                    continue
                if returned is not None and _finite(answer := pick(returned)):
                    found += [] if _alike(answer, right) else [Mistake(answer, name, hint)]
        return found


@cache
def _assembled(exercise: Exercise, replacement: Replacement) -> Callable[..., Any]:
    return aids_for(exercise).assemble([replacement])


def _finite(answer: Any) -> bool:
    return math.isfinite(answer) if isinstance(answer, float) else answer is not None


def _alike(first: Any, second: Any) -> bool:
    if isinstance(first, int | float) and isinstance(second, int | float):
        return math.isclose(first, second, abs_tol=1e-9)
    if isinstance(first, list) and isinstance(second, list):
        return len(first) == len(second) and all(map(_alike, first, second))
    return bool(first == second)
