"""What an exercise's optional feedback.py provides, and the disclosable cases to try."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from grader.judge.cases import Trial, collect, draw, generator, scored_trials
from grader.judge.errors import ContentError, Wrong, blaming
from grader.judge.exercise import Exercise
from grader.judge.misconceptions import Misconception, Replacement, TieBreak
from grader.judge.results import Figure

FILE = "feedback.py"
MAX_PROBE_VALUES = 1500


class Aids:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.file = exercise.folder / FILE
        self._given = vars(exercise.module(FILE)) if self.file.exists() else {}
        declared = list(self._given.values())
        self.misconceptions = [each for each in declared if isinstance(each, Misconception)]
        self.tie_breaks = [each for each in declared if isinstance(each, TieBreak)]
        self.axes: dict[str, str] = self._given.get("axes", {})
        if stray := set(self.axes) - set(exercise.parameters):
            raise ContentError(f"{self.file}: axes names {stray.pop()}, which is not a parameter")
        source = exercise.solutions["reference.py"]
        self._reference_code = compile(source, exercise.folder / "reference.py", "exec")

    @cached_property
    def probes(self) -> list[Trial]:
        """The same for every student and seed, smallest first, and never a hidden case."""
        exercise = self.exercise
        drawn = [] if "probes" not in self._given else self._authors_probes()
        for check in exercise.checks:
            if check.public:
                drawn += [trial.arguments for trial in scored_trials(exercise, "")[check.name]]
            elif not check.tables:
                first, second = (
                    draw(exercise, check, generator(exercise.id, check.name, "feedback", stream))
                    for stream in "12"
                )
                # A case that no seed changes is itself a hidden case.
                fixed = {self.trial(each).packed for each in second}
                drawn += [e for e in first if not size_of(e) or self.trial(e).packed not in fixed]
        small = [self.trial(each) for each in drawn if size_of(each) <= MAX_PROBE_VALUES]
        distinct = {trial.packed: trial for trial in small}.values()
        # An empty input shows a general mistake poorly, so it goes last.
        return sorted(distinct, key=lambda trial: size_of(trial.arguments) or MAX_PROBE_VALUES + 1)

    def trial(self, arguments: Sequence[Any]) -> Trial:
        return Trial(self.exercise, tuple(arguments), public=True)

    def assemble(self, replacements: Iterable[Replacement]) -> Callable[..., Any]:
        """A fresh copy of the reference with these steps replaced, the first innermost."""
        namespace: dict[str, Any] = {"__name__": self.exercise.reference.__module__}
        exec(self._reference_code, namespace)
        for step, function in replacements:
            if not callable(namespace.get(step)):
                raise ContentError(
                    f"{self.file}: {function.__name__} replaces {step}, "
                    "which is not a function in reference.py"
                )
            namespace[step] = partial(function, namespace[step])
        assembled: Callable[..., Any] = namespace[self.exercise.function]
        return assembled

    def valid(self, arguments: Sequence[Any]) -> bool:
        with blaming(self.file, "valid"):
            return "valid" not in self._given or bool(self._given["valid"](*arguments))

    def simpler(self, arguments: Sequence[Any]) -> list[tuple[Any, ...]]:
        with blaming(self.file, "simplify"):
            cases = self._given["simplify"](*arguments) if "simplify" in self._given else ()
            return [each.arguments for each in cases]

    def fails(self, misconception: Misconception, trial: Trial) -> bool | None:
        if misconception.region is None:
            return False
        with blaming(self.file, f"fails_when of {misconception.id}"):
            answer = misconception.region(*trial.arguments)
        return None if answer is None else bool(answer)

    def fingerprint(self, answer: Any, trial: Trial) -> Any:
        """An answer reduced to what matters, so that two spellings of one mistake compare equal."""
        with blaming(self.file, "fingerprint"):
            try:
                reduce = self._given.get("fingerprint")
                return reduce(answer, *trial.arguments) if reduce else answer
            except Wrong:
                return answer

    def working(self, got: Any, trial: Trial) -> tuple[tuple[str, ...], Figure | None]:
        """The steps to the right answer, and a picture. `got` is None after a crash."""
        parts: list[str | Figure] = []
        with blaming(self.file, "explain"), np.errstate(all="ignore"):
            try:
                for part in self._given.get("explain", lambda *_: ())(got, *trial.arguments):
                    parts.append(part)
            except Wrong:  # the answer is too malformed to discuss; the steps so far stand
                pass
        figures = [part for part in parts if isinstance(part, Figure)]
        return tuple(part for part in parts if isinstance(part, str)), next(iter(figures), None)

    def _authors_probes(self) -> list[tuple[Any, ...]]:
        rng = generator(self.exercise.id, "probes")
        return collect(self.exercise, FILE, "probes", lambda: self._given["probes"](rng))


@cache
def aids_for(exercise: Exercise) -> Aids:
    return Aids(exercise)


def size_of(value: Any) -> int:
    """How many numbers and strings a value holds."""
    if isinstance(value, dict):
        return sum(map(size_of, value.values()))
    if isinstance(value, list | tuple):
        return sum(map(size_of, value))
    return value.size if isinstance(value, np.ndarray) else 1
