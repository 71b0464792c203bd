"""What staff do for one student: an extension, an override or comment, or handing in their work."""

from collections.abc import Mapping

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course import audit_log, moves, typed
from grader.course.assignment_form import MAX_ATTEMPTS, MAX_MINUTES
from grader.course.confirming import confirm
from grader.course.contents import Contents, key_of
from grader.course.errors import Refused
from grader.course.locks import lock
from grader.course.marks import Marks, mark_of
from grader.course.models.assignments import Assignment, Extension, Item, Kind, Override
from grader.course.models.base import utc_now
from grader.course.models.people import Enrolment
from grader.course.models.submissions import Submission
from grader.course.quizzes.standing import Standing
from grader.course.quizzes.timing import move_ends
from grader.course.submissions import submit
from grader.judge.exercise import Exercise
from grader.sandbox.session import Sources

_LABELS = {
    "due_at": "own due time",
    "extra_attempts": "extra attempts",
    "extra_minutes": "extra minutes",
}
_CUT_SHORT = "This would cut short their running quiz attempt, which cannot then be reopened."
_HAS_SEEN = (
    "This would reopen a quiz whose solutions this student has been given, in practice or beside "
    "an attempt. Its fixed questions would be the same."
)


def extension_of(db: Session, student: Enrolment, assignment: Assignment) -> Extension | None:
    which = {"enrolment_id": student.id, "assignment_id": assignment.id}
    return db.scalar(select(Extension).filter_by(**which))


def override_of(db: Session, student: Enrolment, item: Item) -> Override | None:
    return db.scalar(select(Override).filter_by(enrolment_id=student.id, item_id=item.id))


def set_extension(
    db: Session, by: Enrolment, student: Enrolment, assignment: Assignment, form: Mapping[str, str]
) -> list[str]:
    """A form that grants nothing takes the extension away. Returns what staff should be told.

    Raises NeedsConfirming if it would cut a running attempt short, or reopen a quiz whose solutions
    the student has been shown.
    """
    due_at = typed.moment(form.get("due_at", ""), "Due", by.course.zone)
    attempts = typed.whole_number(form.get("extra_attempts", ""), "Extra attempts", 0, MAX_ATTEMPTS)
    minutes = typed.whole_number(form.get("extra_minutes", ""), "Extra minutes", 0, MAX_MINUTES)
    reason = typed.reason(form.get("reason", ""))
    quiz_ids = [item.content_id for item in assignment.items if item.kind is Kind.QUIZ]
    if due_at and not assignment.due_at and not quiz_ids:
        raise Refused("This assignment has no due time to extend, so its work is never late.")
    if due_at and assignment.due_at and due_at < assignment.due_at:
        due = audit_log.in_words(by.course, assignment.due_at)
        raise Refused(f"An extension cannot end before the class's due time, {due}.")
    values = {"due_at": due_at, "extra_attempts": attempts or 0, "extra_minutes": minutes or 0}
    lock(db, student)
    stored = extension_of(db, student, assignment)
    if not stored and not any(values.values()):
        raise Refused("Give a later due time, extra attempts or extra minutes.")
    before = _fractions(db, student, assignment)
    shown = [each for each in quiz_ids if _was_shown_solutions(db, student, each)]
    extension = stored or Extension(
        enrolment_id=student.id, assignment_id=assignment.id, extra_attempts=0, extra_minutes=0
    )
    if changes := audit_log.set_and_describe(by.course, extension, values, _LABELS):
        what = f"Extension on {assignment.title}: {changes}. Reason: {reason}"
        audit_log.record(db, by.course, by.user, what, student)
    extension.reason = reason
    (db.add if any(values.values()) else db.delete)(extension)

    warnings = [_CUT_SHORT] if move_ends(db, by.course) else []
    standings = {each: Standing(db, student, each, utc_now()) for each in quiz_ids}
    if any(not standings[each].why_no_attempt for each in shown):
        warnings.append(_HAS_SEEN)
    confirm(db, values, form.get("accepted", ""), warnings)
    moved = moves.between(before, _fractions(db, student, assignment), [student])
    notes = [f"A mark has fallen {move.in_words}." for move in moved if move.change < 0]
    if (attempts or minutes) and any(each.terms.is_closed(each.now) for each in standings.values()):
        notes.append("A quiz in it has closed for them. Give a later due time to reopen it.")
    return notes


def _fractions(db: Session, student: Enrolment, assignment: Assignment) -> moves.Fractions:
    keys = [key_of(item) for item in assignment.items]
    return moves.fractions(Marks(db, student.course, [student.id]), [student], keys)


def _was_shown_solutions(db: Session, student: Enrolment, quiz_id: str) -> bool:
    """In practice or beside an attempt, once the quiz had nothing more to give them."""
    standing = Standing(db, student, quiz_id, utc_now())
    return standing.sees_solutions and bool(standing.practice or standing.graded)


def set_override(
    db: Session,
    by: Enrolment,
    contents: Contents,
    student: Enrolment,
    item: Item,
    form: Mapping[str, str],
) -> None:
    """With no points the graded mark counts, and with no comment either the override is gone."""
    points = typed.number(form.get("points", ""), "Points", 0, item.weight)
    comment = typed.text(form.get("comment", ""), "Comment")
    reason = typed.reason(form.get("reason", ""))
    fraction = None if points is None else points / item.weight if item.weight else 0
    lock(db, student)
    stored = override_of(db, student, item)
    if not stored and fraction is None and not comment:
        raise Refused("Give points, a comment or both.")
    override = stored or Override(enrolment_id=student.id, item_id=item.id, comment="")
    changes = []
    if fraction != override.fraction:
        was = audit_log.in_words(by.course, mark_of(db, student, item.content_id, item.kind).points)
        now = "the graded mark" if points is None else f"{points:g}"
        changes.append(f"points from {was} to {now}")
    if comment != override.comment:
        changes.append(f"comment from “{override.comment}” to “{comment}”".replace("“”", "none"))
    if changes or reason != override.reason:
        title, said = contents.title(key_of(item)), "; ".join(changes) or "a new reason"
        what = f"Override on {title}: {said}. Reason: {reason}"
        audit_log.record(db, by.course, by.user, what, student)
    override.fraction, override.comment, override.reason = fraction, comment, reason
    override.author_id, override.created_at = by.user_id, utc_now()
    (db.delete if fraction is None and not comment else db.add)(override)


def hand_in(
    db: Session,
    by: Enrolment,
    student: Enrolment,
    exercise: Exercise,
    sources: Sources,
    form: Mapping[str, str],
) -> Submission:
    """It may be dated back to when it reached staff, so that it is not late. Commits."""
    now = utc_now()
    received_at = typed.moment(form.get("received_at", ""), "Received", by.course.zone) or now
    if received_at > now:
        raise Refused("Received: that time has not come yet.")
    reason, dated = typed.reason(form.get("reason", "")), audit_log.in_words(by.course, received_at)
    what = f"Handed in {exercise.title} for the student, dated {dated}. Reason: {reason}"
    audit_log.record(db, by.course, by.user, what, student)
    return submit(db, student, exercise, sources, by=by, now=received_at)
