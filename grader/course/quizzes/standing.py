"""Where one student stands with one quiz: what they may start, and what they may be shown.

No one who can still earn points on a quiz is shown its solutions, in an attempt or in practice.
"""

from datetime import datetime

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session, defer

from grader.course.errors import NotFound
from grader.course.marks import Marks
from grader.course.models.assignments import Kind
from grader.course.models.people import Enrolment
from grader.course.models.quizzes import QuizAttempt
from grader.course.practice import Practice
from grader.course.quizzes.timing import end_of

_HISTORY = (
    select(QuizAttempt)
    .options(defer(QuizAttempt.variant_json))
    .filter_by(
        course_id=bindparam("course"), enrolment_id=bindparam("student"), quiz_id=bindparam("quiz")
    )
    .order_by(QuizAttempt.id.desc())
    .execution_options(populate_existing=True)
)


class Standing:
    """As `viewer` may see it, who is the student unless staff are looking.

    Unless it is `shipped`, a quiz in no assignment is closed to students.
    """

    def __init__(
        self,
        db: Session,
        student: Enrolment,
        quiz_id: str,
        now: datetime,
        viewer: Enrolment | None = None,
        *,
        shipped: bool = False,
    ) -> None:
        self.student, self.viewer, self.now = student, viewer or student, now
        marks = Marks(db, student.course, [student.id], content_ids=[quiz_id])
        self.mark = marks.of(student.id, quiz_id, Kind.QUIZ).seen_by(self.viewer, now)
        self._key, self._practice = (Kind.QUIZ, quiz_id), Practice(db, self.viewer, now)
        self.terms = self._practice.narrow(self.mark.terms, self._key, shipped=shipped)
        wanted = {"course": student.course_id, "student": student.id, "quiz": quiz_id}
        history = db.scalars(_HISTORY, wanted).all()
        # Each is newest first.
        self.graded = [each for each in history if each.item_id]
        self.practice = [each for each in history if not each.item_id]

    @property
    def is_open(self) -> bool:
        return self.terms.open_to(self.viewer, self.now)

    @property
    def is_set_elsewhere(self) -> bool:
        """Whether its solutions must wait for another of the student's courses."""
        return self._practice.forbidden_elsewhere(self._key)

    def running(self, *, practice: bool = False) -> QuizAttempt | None:
        attempts = self.practice if practice else self.graded
        return next((each for each in attempts if not each.is_over(self.now)), None)

    @property
    def why_no_attempt(self) -> str:
        """Empty if a new graded attempt is allowed."""
        if self.terms.item is None or not self.is_open:
            return "This quiz is not open for a graded attempt."
        if self.terms.is_closed(self.now):
            return "This quiz has closed."
        return "You have used all your attempts." if self.mark.attempts_left == 0 else ""

    @property
    def would_end_at(self) -> datetime | None:
        return end_of(self.terms, self.now)

    @property
    def solutions_at(self) -> datetime | None:
        """When this student gets them, as things stand. None until the instructor says."""
        if self.terms.item is None or self.terms.item.solutions_at is None:
            return None
        can_earn = self.mark.attempts_left != 0 or self.running()
        waits = [self.terms.withhold_until, self.terms.closes_at if can_earn else None]
        return max([self.terms.item.solutions_at, *filter(None, waits)])

    @property
    def sees_solutions(self) -> bool:
        """And so may practise."""
        if self.viewer.is_staff or self.terms.item is None:
            return self.is_open
        released = self.solutions_at is not None and self.solutions_at <= self.now
        return released and self.is_open and not self.running() and not self.is_set_elsewhere

    def attempt(self, attempt_id: int) -> QuizAttempt:
        """Raises NotFound unless it is this student's, and open to the viewer."""
        for each in self.graded + (self.practice if self.sees_solutions else []):
            if each.id == attempt_id and self.is_open:
                return each
        raise NotFound

    def score_of(self, attempt: QuizAttempt) -> float | None:
        """As a fraction. None while it runs or is withheld."""
        return attempt.fraction if attempt.is_over(self.now) and not self.mark.withheld else None
