"""Score a submission.

Public checks run first, and all that they print or raise is collected. The session is then
sealed, and a hidden check yields nothing but its outcome.
"""

from collections.abc import Sequence

from grader.judge.cases import Trial, scored_trials
from grader.judge.checks import Check
from grader.judge.exercise import Exercise
from grader.judge.results import CaseResult, CheckResult, Grading, Outcome, Verdict
from grader.judge.wording import case_result, explain_fault
from grader.sandbox.host import Sandbox
from grader.sandbox.replies import Fault, FaultKind, Reply
from grader.sandbox.session import Session, Sources

# A grading's CPU budget, in check limits. Once it is spent each further check still gets a small
# share, enough for any right sample, so that a loop costs only the checks that it happens in.
BUDGET_IN_LIMITS = 3
LEAST_SHARE = 0.2

_LIMIT_OUTCOMES = {FaultKind.TIMEOUT: Outcome.TIMEOUT, FaultKind.MEMORY: Outcome.MEMORY}
_LOAD_VERDICTS = {
    FaultKind.UNREADABLE: Verdict.UNREADABLE,
    FaultKind.MISSING: Verdict.MISSING,
    FaultKind.TIMEOUT: Verdict.TIMEOUT,
    FaultKind.MEMORY: Verdict.MEMORY,
}
_WORST_FIRST = (Outcome.MEMORY, Outcome.TIMEOUT, Outcome.ERROR, Outcome.WRONG)


class RunsLong(Exception):
    """The submission needs more than the patience given. Grade it again without any."""


def grade(
    sandbox: Sandbox, exercise: Exercise, sources: Sources, seed: str, patience: float | None = None
) -> Grading:
    """Raises SandboxError or ContentError for trouble that is not the student's.

    With `patience`, in CPU seconds, a slow submission raises RunsLong early, so that a queue can
    set it aside. Any grading that is returned is the one that full limits would give.
    """
    return _run(sandbox, exercise, sources, seed, exercise.checks, patience)


def run_examples(
    sandbox: Sandbox, exercise: Exercise, sources: Sources, patience: float | None = None
) -> Grading:
    """The public checks alone. The result is worth no points."""
    public = [check for check in exercise.checks if check.public]
    return _run(sandbox, exercise, sources, "", public, patience)


def unreadable(exercise: Exercise, reason: str) -> Grading:
    """The grading of work that could not be turned into sources."""
    return _not_run(exercise, exercise.checks, Fault(FaultKind.UNREADABLE, reason), "")


def outcome_of(trials: Sequence[Trial], replies: Sequence[Reply]) -> Outcome:
    if faults := [reply.fault for reply in replies if reply.fault]:
        return _LIMIT_OUTCOMES.get(faults[-1].kind, Outcome.ERROR)
    pairs = zip(trials, replies, strict=True)
    wrong = any(trial.complaint(reply.value) for trial, reply in pairs)
    return Outcome.WRONG if wrong else Outcome.PASSED


def open_session(
    sandbox: Sandbox, exercise: Exercise, sources: Sources, cpu_seconds: float | None = None
) -> Session:
    limits = exercise.limits
    limits = limits._replace(cpu_seconds=min(cpu_seconds or limits.cpu_seconds, limits.cpu_seconds))
    return sandbox.session(sources, exercise.function, limits, exercise.manifest.libraries)


def _run(
    sandbox: Sandbox,
    exercise: Exercise,
    sources: Sources,
    seed: str,
    checks: Sequence[Check],
    patience: float | None,
) -> Grading:
    trials, limit = scored_trials(exercise, seed), exercise.limits.cpu_seconds
    outcomes: list[Outcome] = []
    examples: list[CaseResult] = []
    with open_session(sandbox, exercise, sources, patience) as session:

        def check_patience(last: Reply) -> None:
            stopped = last.fault and last.fault.kind in _LIMIT_OUTCOMES
            if patience and (stopped or session.spent_seconds > patience):
                raise RunsLong

        loaded = session.load()
        check_patience(loaded)
        if loaded.fault:
            return _not_run(exercise, checks, loaded.fault, loaded.output)
        left = BUDGET_IN_LIMITS * limit - session.spent_seconds
        for check in checks:
            if not check.public:
                session.seal()
            allowed = check.cpu_seconds or min(max(left, LEAST_SHARE * limit), limit)
            packed, before = [trial.packed for trial in trials[check.name]], session.spent_seconds
            replies = session.call(packed, min(allowed, patience or allowed))
            left -= 0 if check.cpu_seconds else session.spent_seconds - before
            check_patience(replies[-1])
            outcomes.append(outcome_of(trials[check.name], replies))
            if check.public:
                examples += map(case_result, trials[check.name], replies)

    results = _award(checks, outcomes)
    worst = next((outcome for outcome in _WORST_FIRST if outcome in outcomes), Outcome.PASSED)
    return Grading(
        exercise=exercise.id,
        score=round(sum(result.points for result in results), 6),
        max_score=exercise.max_score,
        verdict=Verdict(worst.value),
        checks=results,
        examples=tuple(examples),
        output=loaded.output,
        notes=loaded.value,
    )


def _award(checks: Sequence[Check], outcomes: Sequence[Outcome]) -> tuple[CheckResult, ...]:
    pairs = list(zip(checks, outcomes, strict=True))
    earning = any(check.main and outcome is Outcome.PASSED for check, outcome in pairs)
    held = not earning and any(check.main for check in checks)
    return tuple(
        CheckResult(
            name=check.name,
            title=check.title,
            points=check.points if earning and outcome is Outcome.PASSED else 0,
            max_points=check.points,
            outcome=Outcome.HELD if outcome is Outcome.PASSED and held else outcome,
            public=check.public,
        )
        for check, outcome in pairs
    )


def _not_run(exercise: Exercise, checks: Sequence[Check], fault: Fault, output: str) -> Grading:
    return Grading(
        exercise=exercise.id,
        score=0,
        max_score=exercise.max_score,
        verdict=_LOAD_VERDICTS.get(fault.kind, Verdict.ERROR),
        checks=_award(checks, [Outcome.NOT_RUN] * len(checks)),
        problem=explain_fault(fault),
        trace=fault.frames,
        output=output,
    )
