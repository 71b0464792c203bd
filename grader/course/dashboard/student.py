"""One student's attempts, and what changed from each to the next."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course.dashboard.standings import with_feedback
from grader.course.models.people import Enrolment
from grader.course.models.submissions import StoredFeedback, Submission
from grader.report.diffs import Diff, diff


class Entry(NamedTuple):
    submission_id: int
    received_at: datetime
    fraction: float | None
    diagnosis_ids: list[str]


class Change(NamedTuple):
    number: int  # of the later attempt, counting from 1
    earlier: Entry
    later: Entry
    diff: Diff


def attempts_of(
    db: Session, student: Enrolment, exercise_id: str | None = None
) -> dict[str, list[Entry]]:
    """By exercise, oldest first."""
    query = select(Submission.exercise_id, Submission.id, Submission.received_at)
    query = query.filter_by(course_id=student.course_id, enrolment_id=student.id)
    if exercise_id:
        query = query.filter_by(exercise_id=exercise_id)
    query = with_feedback(query, Submission.id).order_by(Submission.received_at, Submission.id)
    rows = db.execute(query.add_columns(Submission.fraction, StoredFeedback.diagnosis_ids))
    found = defaultdict(list)
    for exercise, submission_id, received_at, fraction, ids in rows:
        found[exercise].append(Entry(submission_id, received_at, fraction, (ids or "").split()))
    return dict(found)


def changes(db: Session, entries: Sequence[Entry], numbers: Sequence[int]) -> list[Change]:
    """How each of these attempts, the second or later, differs from the one before."""
    pairs = {number: (entries[number - 2], entries[number - 1]) for number in numbers}
    ids = {entry.submission_id for pair in pairs.values() for entry in pair}
    query = select(Submission.id, Submission.sources).where(Submission.id.in_(ids))
    sources = dict(db.execute(query).all())
    return [
        Change(number, old, new, diff(sources[old.submission_id], sources[new.submission_id]))
        for number, (old, new) in pairs.items()
    ]
