"""Which rows are a student's: exactly those that the database deletes along with them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sqlalchemy import Boolean, Column, ColumnElement, Float, Integer, Table, or_, select

from grader.course.database import all_tables
from grader.course.models.base import UtcDateTime
from grader.course.models.people import Enrolment


class Part(NamedTuple):
    """How one table appears in an export."""

    title: str
    withheld: tuple[str, ...] = ()  # columns that hold secrets, or other people's data


# A test fails for a table of students' rows that is not here. Until then its text is withheld.
PARTS = {
    "users": Part("Account", ("password_hash", "sign_in_generation")),
    "enrolments": Part("Enrolment"),
    # These fields describe the address's owner, who may be someone else.
    "held_places": Part(
        "Places held for this address", ("name", "student_id", "lms_id", "section")
    ),
    "extensions": Part("Extensions"),
    "overrides": Part("Marks and comments from staff"),
    "submissions": Part("Submissions", ("sources",)),  # which are exported as files
    "gradings": Part("Gradings"),
    "feedback": Part("Feedback", ("behaviour_json",)),
    "jobs": Part("Grading still to be done"),
    "quiz_attempts": Part("Quiz attempts", ("fraction", "answers_json", "variant_json")),
    "audit_entries": Part("Changes made by staff"),
    "password_links": Part("Links to set a password", ("token_hash", "sign_in_generation")),
    "identities": Part("Sign-ins through an LMS or the university"),
    "lti_members": Part("What the LMS said of this student"),
    "lti_scores": Part("Scores for the LMS", ("problem",)),  # the LMS's own words, for staff
    "fingerprints": Part("Submissions checked for similarity", ("scheme", "statements_json")),
    "similar_pairs": Part(
        "Similar work put up for review",
        ("submission_id", "other_id", "lines", "other_lines", "solution"),
    ),
}


def rows_of(student: Enrolment) -> Iterator[tuple[Table, ColumnElement[bool]]]:
    """Each table that can hold rows of this student in this course, and which rows those are."""
    found: dict[Table, ColumnElement[bool]] = {}
    itself = {"users": student.user_id, "enrolments": student.id}
    for table in all_tables().sorted_tables:
        links = [
            key.parent.in_(select(key.column).where(found[key.column.table]))
            for key in table.foreign_keys
            if key.ondelete == "CASCADE" and key.column.table in found
            # A link that this user made for someone else is about that person.
            if key.parent.name != "issuer_id"
        ]
        if table.name in itself:
            found[table] = table.c.id == itself[table.name]
        elif links and "course_id" in table.c:
            found[table] = or_(*links) & (table.c.course_id == student.course_id)
        elif links:
            found[table] = or_(*links)
    yield from found.items()


def part_of(table: Table) -> Part:
    harmless = (Boolean, Float, Integer, UtcDateTime)
    text = [each.name for each in table.c if not isinstance(each.type, harmless)]
    return PARTS.get(table.name, Part(table.name.replace("_", " ").capitalize(), tuple(text)))


def exported_columns(table: Table) -> list[Column[Any]]:
    """Without references to people, which are either the student or not theirs to have."""
    people = {"users", "enrolments", "courses"}
    return [
        column
        for column in table.c
        if column.name not in part_of(table).withheld
        and not any(key.column.table.name in people for key in column.foreign_keys)
    ]
