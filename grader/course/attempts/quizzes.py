"""Quiz attempts. One that is still running uses an attempt, and has no score yet."""

from sqlalchemy import bindparam, case, false, or_, select

from grader.course.models.assignments import Kind
from grader.course.models.base import UtcDateTime, utc_now
from grader.course.models.quizzes import GRACE, QuizAttempt

# The clock is read each time that a query runs.
_GRACE_AGO = bindparam("grace_ago", callable_=lambda: utc_now() - GRACE, type_=UtcDateTime)
IS_OVER = or_(
    QuizAttempt.handed_in_at.is_not(None),
    QuizAttempt.ends_at.is_not(None) & (QuizAttempt.ends_at <= _GRACE_AGO),
)

KIND = Kind.QUIZ
ATTEMPTS = select(
    QuizAttempt.id,
    QuizAttempt.course_id,
    QuizAttempt.enrolment_id,
    QuizAttempt.quiz_id.label("content_id"),
    QuizAttempt.item_id,
    QuizAttempt.answered_at.label("received_at"),
    case((IS_OVER, QuizAttempt.fraction)).label("fraction"),
    false().label("too_late"),
    false().label("refunded"),
).where(or_(QuizAttempt.item_id.is_not(None), IS_OVER))
