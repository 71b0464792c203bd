"""One student's data as a zip file that is fit to hand to that student."""

import io
import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grader.course import audit_log
from grader.course.marks import Marks
from grader.course.models.base import utc_now
from grader.course.models.people import Enrolment, User
from grader.course.models.quizzes import QuizAttempt
from grader.course.models.submissions import Submission
from grader.course.student_data.tables import exported_columns, part_of, rows_of
from grader.sandbox.replies import printable

Record = dict[str, Any]


def count_records(db: Session, student: Enrolment) -> dict[str, int]:
    """By the title of each part that has any."""
    counts = {
        part_of(table).title: db.scalar(select(func.count()).select_from(table).where(theirs))
        for table, theirs in rows_of(student)
    }
    return {title: count for title, count in counts.items() if count}


def export_student(db: Session, student: Enrolment, actor: User) -> bytes:
    """Commits, to log that it was done."""
    now, course = utc_now(), student.course
    parts: dict[str, list[Record]] = {
        "Course": [{"title": course.title, "short_name": course.slug, "exported_at": now}],
        "Marks": _marks(db, student),
    }
    for table, theirs in rows_of(student):
        query = select(*exported_columns(table)).where(theirs).order_by(*table.primary_key)
        parts[part_of(table).title] = [_record(row._asdict()) for row in db.execute(query)]
    parts["Quiz answers"] = _quiz_answers(db, student, now)
    plain = msgspec.to_builtins({title: records for title, records in parts.items() if records})

    stream = io.BytesIO()
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        archive.writestr("records.txt", "\n".join(_text(plain)))
        archive.writestr("records.json", msgspec.json.format(msgspec.json.encode(plain)))
        for each in db.scalars(select(Submission).filter_by(enrolment_id=student.id)):
            folder = f"submissions/{each.id}-{_file_name(each.exercise_id)}"
            for number, (name, source) in enumerate(each.sources.items(), 1):
                # A notebook is kept as the text of its code.
                name = f"{number}-{_file_name(name).removesuffix('.py')}.py"
                archive.writestr(f"{folder}/{name}", source.encode(errors="replace"))
    audit_log.record(db, course, actor, "Exported the student's data.", student)
    db.commit()
    return stream.getvalue()


def _marks(db: Session, student: Enrolment) -> list[Record]:
    marks = Marks(db, student.course, [student.id])
    return [
        {
            "assignment": item.assignment.title,
            item.kind.value: item.content_id,
            "item_id": item.id,
            "assignment_id": item.assignment_id,
            "points": marks.of_item(student.id, item).points,
            "out_of": item.weight,
        }
        for item in marks.policy.items.values()
    ]


def _quiz_answers(db: Session, student: Enrolment, now: datetime) -> list[Record]:
    """No key, and no mark for each question, since that would give a key away."""
    attempts = select(QuizAttempt).filter_by(enrolment_id=student.id).order_by(QuizAttempt.id)
    found = []
    for attempt in db.scalars(attempts):
        answers = attempt.answers
        questions = [
            {
                "prompt": each.prompt,
                "rows": each.rows,
                "options": each.options,
                "answer_given": answers[each.id].mark.given or answers[each.id].response,
            }
            for each in attempt.variant.questions
        ]
        found.append(
            {
                "attempt_id": attempt.id,
                "quiz": attempt.variant.title,
                "fraction": attempt.fraction if attempt.is_over(now) else None,
                "questions": questions,
            }
        )
    return found


def _record(row: Record) -> Record:
    return {
        str(name).removesuffix("_json"): (
            msgspec.json.decode(value) if value and name.endswith("_json") else value
        )
        for name, value in row.items()
    }


def _text(parts: dict[str, list[Record]]) -> Iterator[str]:
    for title, records in parts.items():
        yield from (title, "=" * len(title), "")
        for record in records:
            yield from (*_outline(record, ""), "")


def _outline(value: dict[str, Any] | list[Any], indent: str) -> Iterator[str]:
    entries = value.items() if isinstance(value, dict) else enumerate(value, 1)
    for key, each in entries:
        if each in (None, "", [], (), {}) or key == "svg":
            continue
        label = f"{indent}{str(key).replace('_', ' ')}:"
        if isinstance(each, dict | list | tuple):
            yield label
            yield from _outline(each if isinstance(each, dict) else list(each), f"{indent}  ")
        else:
            yield f"{label} " + printable(str(each)).replace("\n", f"\n{indent}    ")


def _file_name(name: str) -> str:
    return re.sub(r"[^\w.-]", "_", name)[-100:]
