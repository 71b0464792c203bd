"""Where each student stands on each exercise, in one pass over the submissions' index."""

from typing import Any

from sqlalchemy import Select, func, select

from grader.course.dashboard.scope import Scope
from grader.course.models.submissions import StoredFeedback, StoredGrading, Submission


def standings(scope: Scope, exercise_id: str | None = None) -> Select[*tuple[Any, ...]]:
    """A row for each student and exercise with a graded submission."""
    return (
        select(
            Submission.enrolment_id,
            Submission.exercise_id,
            func.count().label("attempts"),
            func.max(Submission.fraction).label("best"),
            func.max(Submission.id).label("latest"),
        )
        .where(*scope.submissions(exercise_id), Submission.fraction.is_not(None))
        .group_by(Submission.enrolment_id, Submission.exercise_id)
    )


def with_feedback(query: Select[*tuple[Any, ...]], submission_id: Any) -> Select[*tuple[Any, ...]]:
    """Join the submission's current grading, and its feedback if that is ready."""
    current = (StoredGrading.submission_id == submission_id) & StoredGrading.is_current
    return query.outerjoin(StoredGrading, current).outerjoin(StoredFeedback)
