"""An exercise under audit, with the cases and the means to try code on them."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from textwrap import shorten
from typing import NamedTuple

from grader.judge.cases import Trial, scored_trials
from grader.judge.catalog import Catalog
from grader.judge.exercise import Exercise
from grader.judge.feedback.aids import Aids, aids_for, size_of
from grader.judge.show import show_call
from grader.judge.wording import explain_fault
from grader.sandbox.host import Sandbox
from grader.sandbox.limits import Limits
from grader.sandbox.replies import FaultKind


class Batch(NamedTuple):
    where: str  # such as "the check two-classes, seed 3"
    trials: list[Trial]
    time_factor: float = 1  # how many times the usual CPU limit it may take


class Failure(NamedTuple):
    batch: Batch
    reason: str
    at_limit: bool


class Subject:
    def __init__(self, sandbox: Sandbox, catalog: Catalog, exercise: Exercise, seeds: int) -> None:
        self.sandbox = sandbox
        self.catalog = catalog
        self.exercise = exercise
        self.seeds = [str(seed) for seed in range(1, seeds + 1)]

    @cached_property
    def aids(self) -> Aids:
        return aids_for(self.exercise)

    @property
    def probes(self) -> Batch:
        # Probes are many, and no mark hangs on how long they take together.
        return Batch("the probes", self.aids.probes, max(len(self.aids.probes) / 4, 1))

    def scored(self, seed: str) -> list[Batch]:
        drawn, usual = scored_trials(self.exercise, seed), self.exercise.limits.cpu_seconds
        return [
            Batch(
                f"the check {c.name}, seed {seed}", drawn[c.name], (c.cpu_seconds or usual) / usual
            )
            for c in self.exercise.checks
        ]

    def batches(self, most_seeds: int | None = None) -> Iterator[Batch]:
        yield self.probes
        for seed in self.seeds[:most_seeds]:
            yield from self.scored(seed)

    def first_failure(
        self, source: str, batches: Iterable[Batch], limits: Limits
    ) -> Failure | None:
        exercise, sources = self.exercise, {"solution.py": source}
        libraries = exercise.manifest.libraries
        with self.sandbox.session(sources, exercise.function, limits, libraries) as session:
            for batch in batches:
                packed = [trial.packed for trial in batch.trials]
                replies = session.call(packed, limits.cpu_seconds * batch.time_factor)
                for trial, reply in zip(batch.trials, replies, strict=False):
                    if fault := reply.fault:
                        at_limit = fault.kind in (FaultKind.TIMEOUT, FaultKind.MEMORY)
                        return Failure(batch, f"{brief(trial)}: {explain_fault(fault)}", at_limit)
                    if complaint := trial.complaint(reply.value):
                        return Failure(batch, f"{brief(trial)}: {complaint.message}", False)
        return None


def brief(trial: Trial) -> str:
    function = trial.exercise.function
    if size_of(trial.arguments) > 200:
        return f"{function}(…)"
    return shorten(show_call(function, trial.arguments), 200, placeholder=" …")
