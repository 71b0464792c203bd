"""Where each student stands on each exercise, in one pass over the submissions' index."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Select, case, func, select

from grader.course.dashboard.scope import Scope
from grader.course.models.submissions import StoredFeedback, StoredGrading, Submission


def standings(scope: Scope, exercise_ids: Collection[str]) -> Select[*tuple[Any, ...]]:
    """A row for each student and exercise with a graded submission. `shown` is the id of the
    submission that speaks for the student."""
    solution = func.max(case((Submission.fraction >= 1, Submission.id)))
    return (
        select(
            Submission.enrolment_id,
            Submission.exercise_id,
            func.count().label("attempts"),
            func.max(Submission.fraction).label("best"),
            func.coalesce(solution, func.max(Submission.id)).label("shown"),
        )
        .where(Submission.course_id == scope.course.id, Submission.fraction.is_not(None))
        .where(Submission.enrolment_id.in_(scope.student_ids))
        .where(Submission.exercise_id.in_(exercise_ids))
        .group_by(Submission.enrolment_id, Submission.exercise_id)
    )


def with_feedback(query: Select[*tuple[Any, ...]], submission_id: Any) -> Select[*tuple[Any, ...]]:
    """Join the submission's current grading, and its feedback if that is ready."""
    current = (StoredGrading.submission_id == submission_id) & StoredGrading.is_current
    return query.outerjoin(StoredGrading, current).outerjoin(StoredFeedback)
