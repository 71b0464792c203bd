"""An extension, an override, a comment, and a regrade that waits for a decision."""

from datetime import timedelta

from grader.course import corrections, regrades
from grader.course.contents import contents_of
from grader.course.demo.build import Demo
from grader.course.models.assignments import Kind
from grader.course.terms import Policy

ORDER = 80


def add(demo: Demo) -> None:
    instructor, assistant, *_ = demo.staff
    visitor, unwell, appealed, *_ = demo.students
    db, contents = demo.db, contents_of(demo.service.catalog)
    item = Policy(db, demo.course).items[Kind.EXERCISE, "entropy"]
    later = (item.assignment.due_at or demo.now).astimezone(demo.course.zone) + timedelta(days=4)
    form = {"due_at": f"{later:%Y-%m-%d} 23:59", "reason": "Ill, with a doctor's note."}
    corrections.set_extension(db, assistant, unwell, item.assignment, form)
    form = {"points": "9", "comment": "Well argued.", "reason": "Appeal in office hours."}
    corrections.set_override(db, instructor, contents, appealed, item, form)
    form = {"comment": "Close! Try a case by hand.", "reason": "Asked for a hint."}
    corrections.set_override(db, assistant, contents, visitor, item, form)
    regrades.start(db, instructor, contents, "gini")
