"""Submissions as attempts."""

from sqlalchemy import select

from grader.course.models.assignments import Kind
from grader.course.models.submissions import State, Submission

KIND = Kind.EXERCISE
ATTEMPTS = select(
    Submission.id,
    Submission.course_id,
    Submission.enrolment_id,
    Submission.exercise_id.label("content_id"),
    Submission.item_id,
    Submission.received_at,
    Submission.fraction,
    Submission.too_late,
    Submission.refunded,
).where(Submission.state != State.FAILED)
