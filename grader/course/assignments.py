"""Set, change and delete assignments. Nothing here deletes work, or lowers a mark unasked."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from grader.course import audit_log, courses, moves
from grader.course.assignment_form import Draft
from grader.course.confirming import confirm, retime_attempts
from grader.course.contents import Contents, Key, key_of
from grader.course.errors import NotFound
from grader.course.locks import lock
from grader.course.marks import Marks
from grader.course.models.assignments import Assignment, Extension, Item, Kind
from grader.course.models.base import utc_now
from grader.course.models.people import Course, Enrolment, Role
from grader.course.models.submissions import Submission
from grader.course.terms import Policy, Terms

_LABELS = {
    "title": "title",
    "opens_at": "opening time",
    "due_at": "due time",
    "late_days": "late days",
    "late_percent_per_day": "percent lost for each late day",
    "attempt_limit": "attempt limit",
    "counting": "attempt that counts",
    "withhold_until": "scores withheld until",
    "counts_practice": "earlier practice counts",
    "weight": "points",
    "time_limit_minutes": "time limit in minutes",
    "solutions_at": "solutions released",
}


def choices(policy: Policy, contents: Contents) -> list[Key]:
    """What is installed, then what is assigned but has gone, so that no edit drops it unseen."""
    return list(dict.fromkeys([*contents.in_teaching_order, *policy.items]))


def practisers(db: Session, course: Course, exercise_ids: Collection[str]) -> dict[str, int]:
    """How many students handed in each exercise while it was in no assignment."""
    query = (
        select(Submission.exercise_id, func.count(Submission.enrolment_id.distinct()))
        .join(Enrolment)
        .where(Submission.course_id == course.id, Submission.item_id.is_(None))
        .where(Submission.exercise_id.in_(exercise_ids), Enrolment.role == Role.STUDENT)
        .group_by(Submission.exercise_id)
    )
    return dict(db.execute(query).all())


def save(
    db: Session,
    by: Enrolment,
    contents: Contents,
    assignment: Assignment | None,
    draft: Draft,
    accepted: str = "",
) -> Assignment:
    """Content that is in another assignment moves here, with its attempts and overrides.

    Raises NeedsConfirming if a mark would fall, a running attempt would be cut short, or scores or
    answers would be given away. A new one with the title and content of an existing one is that
    one, sent again.
    """
    course, students, now = by.course, courses.students(db, by.course), utc_now()
    assignment = assignment or _sent_before(db, course, draft)
    keys = {*draft.items, *map(key_of, assignment.items if assignment else ())}
    before, was = _standing(db, course, students, keys)
    marked = {key for (_, key), mark in before.items() if mark is not None}
    withheld = {key for key in marked if was[key].withholds(now)}
    guarded = {key for key in filter(contents.is_shipped, keys) if was[key].forbids_practice(now)}
    quizzes = (key for key in keys if key[0] is Kind.QUIZ and was[key].item)
    solved = {key for key in quizzes if not was[key].forbids_practice(now)}
    assignment = _write(db, by, contents, assignment, draft)
    after, terms = _standing(db, course, students, keys)
    warnings = retime_attempts(db, course, contents)
    for key in sorted(keys):
        title = contents.title(key)
        if key in withheld and not terms[key].withholds(now):
            warnings.append(f"Scores on {title} would no longer be withheld.")
        if key in guarded and terms[key].offered and not terms[key].item:
            shown = "its solutions" if key[0] is Kind.QUIZ else "scores and feedback"
            warnings.append(f"{title} would open for practice at once, which shows {shown}.")
        if key in solved and terms[key].item and not terms[key].is_closed(now):
            warnings.append(f"This would reopen {title}, whose solutions have been released.")
    falls = [move for move in moves.between(before, after, students) if move.change < 0]
    confirm(db, draft, accepted, warnings, falls)
    return assignment


def count_marks(db: Session, course: Course, assignment: Assignment) -> int:
    keys = [key_of(item) for item in assignment.items]
    standing, _ = _standing(db, course, courses.students(db, course), keys)
    return sum(fraction is not None for fraction in standing.values())


def count_extensions(db: Session, assignment: Assignment) -> int:
    return db.scalar(select(func.count(Extension.id)).filter_by(assignment_id=assignment.id)) or 0


def delete_assignment(
    db: Session, by: Enrolment, contents: Contents, assignment: Assignment
) -> None:
    """Its extensions go with it. Work and overrides stay, and count again if assigned again."""
    held = ", ".join(contents.title(key_of(item)) for item in assignment.items) or "nothing"
    audit_log.record(db, by.course, by.user, f"Deleted {assignment.title}, which held {held}.")
    db.execute(update(Item).filter_by(assignment_id=assignment.id).values(assignment_id=None))
    db.execute(delete(Assignment).filter_by(id=assignment.id))


def release_scores(db: Session, by: Enrolment, assignment: Assignment) -> None:
    _change(db, by, assignment, assignment.title, {"withhold_until": None})


def release_solutions(
    db: Session, by: Enrolment, contents: Contents, item: Item, accepted: str = ""
) -> None:
    """It closes a quiz that has no due time, so raises NeedsConfirming if attempts are running."""
    if item.kind is not Kind.QUIZ:
        raise NotFound
    _change(db, by, item, contents.title(key_of(item)), {"solutions_at": utc_now()})
    confirm(db, key_of(item), accepted, retime_attempts(db, by.course, contents))


def _sent_before(db: Session, course: Course, draft: Draft) -> Assignment | None:
    lock(db, course)
    named = select(Assignment).filter_by(course_id=course.id, title=draft.terms["title"])
    twins = (each for each in db.scalars(named) if {*map(key_of, each.items)} == {*draft.items})
    return next(twins, None)


def _standing(
    db: Session, course: Course, students: Sequence[Enrolment], keys: Collection[Key]
) -> tuple[moves.Fractions, dict[Key, Terms]]:
    """The marks on such of this content as is assigned, and the class's terms for all of it."""
    marks = Marks(db, course, content_ids=[content_id for _, content_id in keys])
    assigned = [key for key in keys if key in marks.policy.items]
    terms = {key: marks.policy.terms(None, key[1], key[0]) for key in keys}
    return moves.fractions(marks, students, assigned), terms


def _write(
    db: Session, by: Enrolment, contents: Contents, assignment: Assignment | None, draft: Draft
) -> Assignment:
    course = by.course
    lock(db, course)
    if assignment:
        _change(db, by, assignment, assignment.title, draft.terms)
    else:
        assignment = Assignment(course_id=course.id, **draft.terms)
        db.add(assignment)
        terms = {column: value for column, value in draft.terms.items() if column != "title"}
        audit_log.record(db, course, by.user, f"Created {assignment.title}: {_listed(by, terms)}.")
    assigned = Policy(db, course, ()).items
    for key, item in assigned.items():
        if item.assignment_id == assignment.id and key not in draft.items:
            what = f"Removed {contents.title(key)} from {assignment.title}."
            audit_log.record(db, course, by.user, what)
            db.execute(update(Item).filter_by(id=item.id).values(assignment_id=None))
    for position, (key, values) in enumerate(draft.items.items()):
        title, place = contents.title(key), {"assignment_id": assignment.id, "position": position}
        what = f"Added {title} to {assignment.title}: {_listed(by, values)}."
        if known := assigned.get(key):
            _change(db, by, known, title, values)
            stays = known.assignment_id == assignment.id
            what = (
                ""
                if stays
                else f"Moved {title} from {known.assignment.title} to {assignment.title}."
            )
        which = {"course_id": course.id, "kind": key[0], "content_id": key[1]}
        placing = update(Item).filter_by(**which).values(place | values)
        if not db.connection().execute(placing).rowcount:
            db.add(Item(**which, **place, **values, version=contents.version(key)))
        if what:
            audit_log.record(db, course, by.user, what)
    db.flush()
    for row in (*assigned.values(), *{each.assignment for each in assigned.values()}, assignment):
        db.expire(row)
    return assignment


def _change(
    db: Session, by: Enrolment, row: Assignment | Item, title: str, values: dict[str, Any]
) -> None:
    if changes := audit_log.set_and_describe(by.course, row, values, _LABELS):
        audit_log.record(db, by.course, by.user, f"Changed {title}: {changes}.")


def _listed(by: Enrolment, values: dict[str, Any]) -> str:
    return "; ".join(
        f"{_LABELS[column]} {audit_log.in_words(by.course, value)}"
        for column, value in values.items()
        if value or column == "weight"
    )
