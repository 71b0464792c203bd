"""Grade many submissions, on several cores, so that no one of them can stop the rest."""

import gc
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from typing import TypeVar

from grader.intake.collect import Submission
from grader.intake.files import Unreadable
from grader.judge import grading
from grader.judge.cases import scored_trials
from grader.judge.exercise import Exercise
from grader.judge.results import Feedback, Verdict
from grader.report.assignment import Assignment, defined, find_assignment, mentioned, near_misses
from grader.report.graded import Author, GradedSubmission, Result
from grader.sandbox.errors import CannotIsolate, SandboxError
from grader.sandbox.host import Sandbox
from grader.sandbox.session import Sources

_Value = TypeVar("_Value")
_ATTEMPTS = 3
# With less to do than this, a worker takes longer to start than it saves.
_GRADINGS_PER_WORKER = 8
_READS_PER_WORKER = 100


def author_of(submission: Submission) -> Author:
    return Author(
        submission.source,
        submission.student,
        submission.name or "",
        submission.email or "",
        submission.late,
    )


def survey(submissions: Sequence[Submission], known: Sequence[Exercise], jobs: int) -> Assignment:
    """Read every submission, to find which of the known exercises the class was set."""

    def definitions(number: int) -> set[str]:
        try:
            return defined(known, submissions[number].read())
        except Exception:  # met again, and reported, when it is graded
            return set()

    count = len(submissions)
    if (jobs := min(jobs, count // _READS_PER_WORKER)) <= 1:
        return find_assignment(known, map(definitions, range(count)))
    from grader.report.workers import in_order

    found = in_order(lambda: nullcontext(definitions), count, jobs, lambda _: set())
    return find_assignment(known, found)


class BatchGrader:
    def __init__(self, assignment: Assignment, known: Sequence[Exercise], seed: str) -> None:
        """Each submission is graded on the assignment, and on whatever else of `known` it defines.

        Raises ContentError for a broken exercise, before any work is graded.
        """
        self._assigned = assignment.exercises
        self._others = [each for each in known if each not in assignment.exercises]
        self._seed = seed
        for exercise in self._assigned:  # once, for all workers, while the fork server warms up
            for trials in scored_trials(exercise, seed).values():
                for trial in trials:
                    _ = trial.packed, trial.expected

    def grade_all(
        self, submissions: Sequence[Submission], sandbox: Sandbox, jobs: int
    ) -> Generator[GradedSubmission, None, None]:
        """In the order given. Workers make sandboxes of their own. Raises CannotIsolate."""
        gc.freeze()  # spares workers copying these pages, and this process a collection at exit
        gradings = len(submissions) * max(len(self._assigned), 1)
        if (jobs := min(jobs, len(submissions), gradings // _GRADINGS_PER_WORKER)) <= 1:
            yield from (self.grade(sandbox, submission) for submission in submissions)
            return
        from grader.report.workers import in_order

        @contextmanager
        def start() -> Iterator[Callable[[int], GradedSubmission]]:
            with Sandbox() as own:
                yield lambda number: self.grade(own, submissions[number])

        def lost(number: int) -> GradedSubmission:
            return self._not_graded(submissions[number], "Every worker that took it was killed.")

        sandbox.close()
        yield from in_order(start, len(submissions), jobs, lost)

    def grade(self, sandbox: Sandbox, submission: Submission) -> GradedSubmission:
        author = author_of(submission)
        try:
            sources = submission.read()
        except Unreadable as error:
            zeros = (Result(e.id, grading.unreadable(e, str(error))) for e in self._assigned)
            return GradedSubmission(author, tuple(zeros), tuple(submission.notes), str(error))
        except Exception as error:
            return self._not_graded(submission, _describe("Reading it", error))

        faults: list[str] = []
        results = [self._result(sandbox, each, sources, faults, True) for each in self._assigned]
        results += self._uncounted(sandbox, sources, faults)
        notes = (*submission.notes, *(() if results else near_misses(self._others, sources)))
        return GradedSubmission(author, tuple(results), notes, faults=tuple(faults))

    def _uncounted(self, sandbox: Sandbox, sources: Sources, faults: list[str]) -> Iterator[Result]:
        def loads(exercise: Exercise) -> bool:
            with grading.open_session(sandbox, exercise, sources) as session:
                return session.load().fault is None

        for exercise in mentioned(self._others, sources):
            try:
                # A mere mention must load, or a syntax error would fail all that a comment names.
                plain = bool(defined([exercise], sources))
                if plain or _try(
                    sandbox, f"Finding {exercise.id}", partial(loads, exercise), faults
                ):
                    result = self._result(sandbox, exercise, sources, faults, False)
                    yield from () if result.missing else (result,)
            except CannotIsolate as error:
                if not exercise.manifest.libraries:
                    raise
                # Its extra library is not installed, which is no reason to stop the others' work.
                faults.append(_describe(f"Grading {exercise.id}", error))

    def _result(
        self,
        sandbox: Sandbox,
        exercise: Exercise,
        sources: Sources,
        faults: list[str],
        counts: bool,
    ) -> Result:
        score = partial(grading.grade, sandbox, exercise, sources, self._seed)
        scored, feedback = _try(sandbox, f"Grading {exercise.id}", score, faults), None
        if scored and scored.verdict is not Verdict.PASSED and not scored.problem:
            from grader.judge.feedback import explain

            why = partial(explain, sandbox, exercise, sources, scored)
            feedback = _try(sandbox, f"Explaining {exercise.id}", why, faults)
        return Result(exercise.id, scored, feedback or Feedback(), counts)

    def _not_graded(self, submission: Submission, fault: str) -> GradedSubmission:
        results = tuple(Result(exercise.id, None) for exercise in self._assigned)
        return GradedSubmission(author_of(submission), results, faults=(fault,))


def _try(
    sandbox: Sandbox, what: str, step: Callable[[], _Value], faults: list[str]
) -> _Value | None:
    """The step's value, or None and one more fault. Only a host that cannot isolate raises."""
    try:
        for _ in range(_ATTEMPTS - 1):
            with suppress(SandboxError):
                return step()
            sandbox.close()  # a fork server that is dying still looks alive, so start afresh
        return step()
    except CannotIsolate:
        raise
    except Exception as error:
        faults.append(_describe(what, error))
        return None


def _describe(what: str, error: Exception) -> str:
    return f"{what} failed with {type(error).__name__}: {error}"
