"""Read what the last check found."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session, joinedload

from grader.course.errors import NotFound
from grader.course.models.people import Course, Enrolment, Role
from grader.course.models.similarity import MarkedLines, SimilarityCheck, SimilarPair
from grader.course.models.submissions import Submission
from grader.sandbox.session import Sources

_LINES_OF_CONTEXT = 12


class Line(NamedTuple):
    number: int  # 0 stands for lines that are left out
    text: str
    matches: bool


def latest_check(db: Session, course: Course) -> SimilarityCheck | None:
    query = select(SimilarityCheck).filter_by(course_id=course.id)
    return db.scalar(query.execution_options(populate_existing=True))


def has_newer_work(db: Session, check: SimilarityCheck) -> bool:
    newer = select(Enrolment.id).filter_by(course_id=check.course_id, role=Role.STUDENT)
    return bool(db.scalar(newer.where(Enrolment.last_submitted_at > check.checked_at).limit(1)))


def count_pairs(db: Session, course: Course) -> dict[str, int]:
    """By exercise."""
    query = select(SimilarPair.exercise_id, func.count()).filter_by(course_id=course.id)
    return dict(db.execute(query.group_by(SimilarPair.exercise_id)).all())


def pairs(
    db: Session, course: Course, exercise_id: str = "", offset: int = 0, limit: int | None = None
) -> Sequence[SimilarPair]:
    """Pairs of students first, since copies of a solution may be many; then the most alike."""
    query = select(SimilarPair).filter_by(course_id=course.id)
    if exercise_id:
        query = query.filter_by(exercise_id=exercise_id)
    for side in (SimilarPair.submission, SimilarPair.other):
        query = query.options(
            joinedload(side).defer(Submission.sources).joinedload(Submission.enrolment)
        )
    query = query.order_by(
        SimilarPair.other_id.is_(None),
        *(SimilarPair.share.desc(), SimilarPair.statements.desc(), SimilarPair.id),
    )
    return db.scalars(query.offset(offset).limit(limit)).all()


def pair_of(db: Session, course: Course, submission_id: int, other_id: int | None) -> SimilarPair:
    """By its submissions, so that a link to it outlasts the next check."""
    wanted = {"course_id": course.id, "submission_id": submission_id, "other_id": other_id}
    if pair := db.scalar(select(SimilarPair).filter_by(**wanted)):
        return pair
    raise NotFound


def excerpts(sources: Sources, marked: MarkedLines) -> dict[str, list[Line]]:
    """The matching lines and those around them, since a notebook may hold much else."""
    found: dict[str, list[Line]] = {}
    for file, numbers in marked.items():
        matching, reach = set(numbers), range(-_LINES_OF_CONTEXT, _LINES_OF_CONTEXT + 1)
        shown = {number + step for number in numbers for step in reach}
        texts = sources[file].replace("\r\n", "\n").replace("\r", "\n").rstrip().split("\n")
        lines = found[file] = []
        for number, text in enumerate(texts, 1):
            if number in shown:
                lines.append(Line(number, text, number in matching))
            elif not lines or lines[-1].number:
                lines.append(Line(0, "", matches=False))
    return found
