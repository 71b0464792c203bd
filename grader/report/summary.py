"""Keep, as a batch streams past, the little that its summary and gradebook need."""

import re

from msgspec import Struct

from grader.judge.results import Grading, Verdict
from grader.report import statistics
from grader.report.assignment import Assignment
from grader.report.graded import Author, GradedSubmission
from grader.report.statistics import Record

# The notes of the loader and of intake that tell of another answer, which may have been meant.
_A_CHOICE_WAS_MADE = re.compile("is also defined in|is defined \\d+ times|Another version")
_OVER_LIMIT = {Verdict.TIMEOUT: "Ran out of time.", Verdict.MEMORY: "Ran out of memory."}


class Total(Struct, frozen=True):
    author: Author
    complete: bool  # whether all of it was graded
    score: float | None  # None if a part that counts was not
    parts: tuple[Record | None, ...]  # one for each exercise of the assignment
    concerns: tuple[str, ...]  # why a person should look at it


class ClassSummary:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.totals: list[Total] = []
        self._records: list[Record] = []
        self._distinct: dict[Record, Record] = {}  # most of a class shares a few outcomes

    def add(self, graded: GradedSubmission) -> None:
        parts: list[Record | None] = []
        for result in graded.results:
            record = None
            if result.grading:
                record = statistics.record_of(result.grading, result.feedback)
                record = self._distinct.setdefault(record, record)
                self._records.append(record)
            if result.counts:
                parts.append(record)
        total = Total(graded.author, graded.complete, graded.score, tuple(parts), _concerns(graded))
        self.totals.append(total)

    def distribution(self) -> statistics.Distribution:
        most = self.assignment.max_score
        scores = ((total.score, most) for total in self.totals if total.score is not None)
        return statistics.score_distribution(scores)

    def misconceptions(self) -> list[statistics.Misconception]:
        return statistics.ranked_misconceptions(self._records)

    def exercises(self) -> list[statistics.ExerciseSummary]:
        return statistics.exercise_summaries(self._records)

    def needing_a_look(self) -> list[Total]:
        return [total for total in self.totals if total.concerns]


def _crash_throughout(scored: Grading) -> str:
    """Such as a forgotten import, which may hide a right answer."""
    crashed = scored.examples and all(each.raised for each in scored.examples)
    return scored.examples[0].message if crashed and not scored.score else ""


def _concerns(graded: GradedSubmission) -> tuple[str, ...]:
    """Marks lost to something other than a wrong answer, which a person might award after all."""
    if graded.faults:
        return graded.faults
    if graded.unreadable or not graded.results:
        return (graded.why_no_results,)
    exercises_by_reason: dict[str, list[str]] = {}
    for result in graded.results:
        scored = result.grading
        if not scored or scored.verdict is Verdict.PASSED:
            continue
        choices = filter(_A_CHOICE_WAS_MADE.search, (*scored.notes, *graded.notes))
        why = scored.problem or _OVER_LIMIT.get(scored.verdict) or _crash_throughout(scored)
        if why := why or next(choices, ""):
            exercises_by_reason.setdefault(why, []).append(result.exercise)
    return tuple(f"{', '.join(ids)}: {why}" for why, ids in exercises_by_reason.items())
