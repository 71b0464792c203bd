"""Accept submissions on the course's terms, and find them again."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from msgspec import structs
from sqlalchemy import bindparam, func, select, update
from sqlalchemy.orm import Session, defer

from grader.course import gradings
from grader.course.errors import NotFound, Refused, TooFast
from grader.course.marks import mark_of
from grader.course.models.assignments import Kind
from grader.course.models.base import utc_now
from grader.course.models.jobs import Job, Task
from grader.course.models.people import Enrolment
from grader.course.models.submissions import State, Submission
from grader.course.practice import Practice
from grader.course.terms import Policy, Terms
from grader.judge.catalog import is_shipped
from grader.judge.exercise import Exercise
from grader.judge.results import Feedback, Grading, Outcome, Verdict
from grader.sandbox.session import Sources, refusal

MAX_PER_MINUTE = 30
_MINUTE = timedelta(minutes=1)

_TOUCH = update(Enrolment).where(Enrolment.id == bindparam("student"))
_RECENT = (
    select(Submission.id, Submission.exercise_id, Submission.item_id, Submission.state)
    .where(Submission.enrolment_id == bindparam("student"))
    .where(Submission.received_at.between(bindparam("start"), bindparam("end")))
    .order_by(Submission.id.desc())
)
_HISTORY = (
    select(Submission)
    .options(defer(Submission.sources))
    .filter_by(
        course_id=bindparam("course"),
        enrolment_id=bindparam("student"),
        exercise_id=bindparam("exercise"),
    )
    .order_by(Submission.received_at.desc(), Submission.id.desc())
    .execution_options(populate_existing=True)
)
_OWED = select(Job.id).where(
    Job.submission_id == bindparam("submission"), Job.task <= bindparam("task")
)


def terms_for(
    db: Session, student: Enrolment, exercise: Exercise, now: datetime, policy: Policy | None = None
) -> Terms:
    terms = (policy or Policy(db, student.course, [student.id])).terms(student.id, exercise.id)
    key, shipped = (Kind.EXERCISE, exercise.id), is_shipped(exercise.folder)
    return Practice(db, student, now).narrow(terms, key, shipped=shipped)


def submit(
    db: Session,
    student: Enrolment,
    exercise: Exercise,
    sources: Sources,
    *,
    by: Enrolment | None = None,
    now: datetime | None = None,
    terms: Terms | None = None,
) -> Submission:
    """Store and queue a submission, and commit. Raises Refused, and then uses no attempt.

    The same code sent again within a minute, as by a double click, is the same submission. Staff
    who hand in `by` for a student are bound by neither the opening time nor the attempt limit.
    `terms` saves working out again what the caller has from `terms_for`.
    """
    now, sender = now or utc_now(), by or student
    if reason := refusal(sources):
        raise Refused(reason)
    terms = terms or terms_for(db, student, exercise, now)
    if not terms.open_to(sender, now):
        raise Refused("This exercise is not open.")
    if terms.item and [text.strip() for text in sources.values()] == [exercise.starter.strip()]:
        raise Refused("This is the starter code, unchanged, so it was not handed in.")
    submission = Submission(
        course_id=student.course_id,
        enrolment_id=student.id,
        exercise_id=exercise.id,
        item_id=terms.item_id,
        received_at=now,
        too_late=terms.credit(terms.days_late(now)) is None,
        submitted_by_id=by.user_id if by else None,
        sources=dict(sources),
    )
    # This locks the row, so that two requests at once cannot both take the last attempt.
    db.connection().execute(_TOUCH, {"student": student.id, "last_submitted_at": now})
    try:
        return _admit(
            db, submission, student, limited=bool(terms.attempt_limit) and not sender.is_staff
        )
    except Refused:
        db.rollback()
        raise


def _admit(db: Session, new: Submission, student: Enrolment, *, limited: bool) -> Submission:
    window = {"start": new.received_at - _MINUTE, "end": new.received_at + _MINUTE}
    recent = db.execute(_RECENT, {"student": student.id, **window}).all()
    last = next((each for each in recent if each.exercise_id == new.exercise_id), None)
    if last and last.item_id == new.item_id and last.state is not State.FAILED:
        earlier = db.get_one(Submission, last.id)
        if earlier.sources == new.sources:
            db.commit()
            return earlier
    if len(recent) >= MAX_PER_MINUTE:
        raise TooFast(f"The limit is {MAX_PER_MINUTE} submissions a minute. Wait a moment.")
    if limited and mark_of(db, student, new.exercise_id).attempts_left == 0:
        raise Refused("You have used all your attempts. You can still run the examples.")
    db.add(new)
    db.flush()
    turn = sum(each.state is State.WAITING for each in recent)
    db.add(Job(submission_id=new.id, task=Task.SCORE, turn=turn))
    db.commit()
    return new


def submission_for(db: Session, viewer: Enrolment, submission_id: int) -> Submission:
    """Raises NotFound unless it is the viewer's own, or the viewer is staff of its course."""
    submission = db.get(Submission, submission_id)
    if submission is None or submission.course_id != viewer.course_id:
        raise NotFound
    if submission.enrolment_id != viewer.id and not viewer.is_staff:
        raise NotFound
    return submission


def history(db: Session, student: Enrolment, exercise_id: str) -> Sequence[Submission]:
    """Newest first. Read afresh, but for their sources, which are read if asked for."""
    wanted = {"course": student.course_id, "student": student.id, "exercise": exercise_id}
    return db.scalars(_HISTORY, wanted).all()


def owes(db: Session, submission: Submission, up_to: Task) -> bool:
    """Whether this task, or a more urgent one, is still to be done."""
    return db.scalar(_OWED, {"submission": submission.id, "task": int(up_to)}) is not None


def count_submissions(db: Session, course_id: int) -> dict[State, int]:
    query = select(Submission.state, func.count()).where(Submission.course_id == course_id)
    return dict(db.execute(query.group_by(Submission.state)).all())


@dataclass(frozen=True)
class Result:
    """What one viewer may be told of a submission."""

    grading: Grading | None = None
    feedback: Feedback | None = None
    withheld: bool = False  # then the grading holds the public examples alone
    owed: Task | None = None  # what is still to come


def result_for(db: Session, viewer: Enrolment, submission: Submission, terms: Terms) -> Result:
    if submission.state is not State.GRADED:
        return Result(owed=Task.SCORE if submission.state is State.WAITING else None)
    stored = gradings.current(db, submission.id)
    if terms.withheld_from(viewer, utc_now()):
        return Result(_public_part(stored.result), withheld=True)
    if stored.feedback:
        return Result(stored.result, stored.feedback.result)
    return Result(stored.result, owed=None if stored.verdict is Verdict.PASSED else Task.FEEDBACK)


def _public_part(grading: Grading) -> Grading:
    verdict = grading.verdict
    if not grading.problem:
        outcomes = {check.outcome for check in grading.checks if check.public}
        verdict = Verdict.PASSED if outcomes <= {Outcome.PASSED, Outcome.HELD} else Verdict.WRONG
    return structs.replace(grading, score=0, verdict=verdict, checks=())
