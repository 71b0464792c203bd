"""Misconceptions, ranked, with the students who hold each."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from grader.judge.exercise import Exercise
from grader.judge.feedback.aids import aids_for
from grader.judge.results import Diagnosis, Verdict
from grader.report.statistics import Record, ranked_misconceptions


class Attempt(NamedTuple):
    """The submission that speaks for one student on one exercise."""

    enrolment_id: int
    exercise_id: str
    attempts: int  # how many were graded in all
    best: float
    submission_id: int
    diagnosis_ids: str | None  # None until its feedback is ready


class Mistake(NamedTuple):
    exercise: Exercise
    id: str
    attempts: list[Attempt]

    @property
    def hint(self) -> str:
        """Today's, without any one student's example. Empty if the author has removed it."""
        known = aids_for(self.exercise).misconceptions
        return next((each.hint for each in known if each.id == self.id), "")


def ranked_mistakes(
    exercises: Mapping[str, Exercise], unsolved: Iterable[Attempt]
) -> list[Mistake]:
    @cache
    def record(exercise_id: str, ids: str) -> Record:
        diagnoses = tuple(Diagnosis(each, "") for each in ids.split())
        return Record(exercise_id, 0, 1, Verdict.WRONG, diagnoses=diagnoses)

    records = []
    holders: defaultdict[tuple[str, str], list[Attempt]] = defaultdict(list)
    for attempt in unsolved:
        if attempt.diagnosis_ids:
            records.append(record(attempt.exercise_id, attempt.diagnosis_ids))
            for diagnosis in records[-1].diagnoses:
                holders[attempt.exercise_id, diagnosis.id].append(attempt)
    return [
        Mistake(exercises[each.exercise], each.id, holders[each.exercise, each.id])
        for each in ranked_misconceptions(records)
    ]
