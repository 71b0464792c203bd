"""Does every wrong answer lose marks?"""

from collections.abc import Iterator
from typing import Any

from grader.judge.audit.mutation import mutate
from grader.judge.audit.subject import Subject, brief
from grader.judge.cases import Trial, scored_trials
from grader.judge.feedback.behaviour import Hypothesis
from grader.judge.grading import LEAST_SHARE, grade
from grader.judge.results import Verdict
from grader.judge.show import show
from grader.sandbox.replies import Opaque

_CONSTANTS: tuple[Any, ...] = (None, 0, 1, 0.5, [], {})
_NEVER_RIGHT = (float("nan"), Opaque("Anything"))
_JUNK: tuple[Any, ...] = (*_NEVER_RIGHT, None, "?", True, -1, 10**400, float("inf"), [], [[]], {})
_MUTANT_SEEDS = 4
_MUTANT_CPU_SECONDS = 0.1


def starter(subject: Subject) -> Iterator[str]:
    exercise = subject.exercise
    grading = grade(subject.sandbox, exercise, {"starter.py": exercise.starter}, subject.seeds[0])
    if grading.score:
        yield f"starter.py: the starter earns {grading.score:g} points"
    elif grading.verdict is Verdict.MISSING or grading.problem:
        yield f"starter.py: {grading.problem}"


def constant_answers(subject: Subject) -> Iterator[str]:
    exercise = subject.exercise
    for check in (each for each in exercise.checks if each.main):
        one, other = (scored_trials(exercise, seed)[check.name] for seed in "12")
        if [trial.packed for trial in one] == [trial.packed for trial in other]:
            yield (
                f"checks.py: the check {check.name} is the same for every seed, so a lookup table "
                "would earn its points; draw some of it from rng, or make it an edge check"
            )
        for seed in subject.seeds:
            trials = scored_trials(exercise, seed)[check.name]
            answers = [*_CONSTANTS, *(trial.expected for trial in trials)]
            if earning := [a for a in answers if not any(t.complaint(a) for t in trials)]:
                yield (
                    f"checks.py: the constant answer {show(earning[0])} earns the points of the "
                    f"check {check.name}, seed {seed}"
                )
                break


def junk_answers(subject: Subject) -> Iterator[str]:
    """A checker that crashes on one of these raises ContentError, which is reported as such."""
    for trial in sample_trials(subject):
        for junk in _NEVER_RIGHT:
            if not trial.complaint(junk):
                yield f"checks.py: compare accepts {show(junk)} for {brief(trial)}"
                return
        for answer in spoiled(trial.expected):
            trial.complaint(answer)


def sample_trials(subject: Subject) -> list[Trial]:
    return subject.probes.trials[:: len(subject.probes.trials) // 3 or 1]


def spoiled(value: Any, depth: int = 3) -> Iterator[Any]:
    """The value with one part, or the whole, replaced by junk."""
    yield from _JUNK
    if depth and isinstance(value, list) and value:
        yield from (value[:-1], [*value, value[-1]])
        for at in sorted({0, len(value) - 1}):
            yield from ([*value[:at], j, *value[at + 1 :]] for j in spoiled(value[at], depth - 1))
    elif depth and isinstance(value, dict):
        for key in list(value)[:4]:
            yield {other: item for other, item in value.items() if other != key}
            yield from (value | {key: junk} for junk in spoiled(value[key], depth - 1))


def misconceptions(subject: Subject) -> Iterator[str]:
    aids = subject.aids
    for mistake in aids.misconceptions:
        if not mistake.replacements and not mistake.region:
            yield f"feedback.py: {mistake.id} has neither `instead_of` nor `fails_when`"
        wrong = [Hypothesis(aids, [(mistake, each)]) for each in mistake.replacements]
        for seed in subject.seeds:
            trials = [trial for batch in subject.scored(seed) for trial in batch.trials]
            unvisited = mistake.region and not any(aids.fails(mistake, each) for each in trials)
            if unvisited or any(each.can_pass(trials) for each in wrong):
                yield f"checks.py: the misconception {mistake.id} earns full marks with seed {seed}"
                break


def mutants(subject: Subject) -> Iterator[str]:
    exercise, seed = subject.exercise, subject.seeds[0]
    source = exercise.solutions["reference.py"]
    usual = exercise.limits._replace(cpu_seconds=exercise.limits.cpu_seconds * LEAST_SHARE)
    if subject.first_failure(source, subject.batches(_MUTANT_SEEDS), exercise.limits):
        return  # reported elsewhere, and it would be every mutant's failure too
    # Many mutants loop. The short limit serves wherever the reference itself is well inside it.
    quick = usual._replace(cpu_seconds=_MUTANT_CPU_SECONDS / 3)
    if not subject.first_failure(source, subject.scored(seed), quick):
        usual = usual._replace(cpu_seconds=_MUTANT_CPU_SECONDS)
    for change, mutant in mutate(source):
        if subject.first_failure(mutant, subject.scored(seed), usual):
            continue
        failure = subject.first_failure(mutant, subject.batches(_MUTANT_SEEDS), usual)
        if failure and not failure.at_limit:
            yield (
                f"checks.py: a mutant of the reference ({change}) earns full marks with seed "
                f"{seed}, though it fails {failure.batch.where}: {failure.reason}"
            )
