"""Check a whole course, in the background, and store what was found."""

import logging
import threading
import time
from collections import defaultdict
from datetime import timedelta

import msgspec
from sqlalchemy import delete, insert, select, update
from sqlalchemy.orm import Session

from grader.course.locks import lock
from grader.course.low_priority import LowPriority
from grader.course.marks import Marks
from grader.course.models.base import utc_now
from grader.course.models.jobs import Job, Task
from grader.course.models.people import Course, Enrolment, Role
from grader.course.models.similarity import Fingerprint, MarkedLines, SimilarityCheck, SimilarPair
from grader.course.models.submissions import Submission
from grader.course.service import Service
from grader.course.similarity.comparing import Match, find_matches
from grader.course.similarity.fingerprints import (
    SCHEME,
    Statements,
    decode_statements,
    fingerprint,
)
from grader.course.similarity.review import latest_check
from grader.judge.exercise import Exercise

_BATCH = 100
_LEASE = timedelta(minutes=2)
_PAUSE_SECONDS = 0.25
_MOST_PAUSES = 40  # for each batch, so that a queue that never empties cannot stop the check

_log = logging.getLogger(__name__)


def start_check(service: Service, db: Session, course: Course) -> None:
    """Does nothing if one is running. Commits."""
    if claim(db, course):
        threading.Thread(target=_run_logged, args=(service, course), daemon=True).start()


def claim(db: Session, course: Course) -> bool:
    """False if a check is running. Commits."""
    lock(db, course)
    check = latest_check(db, course) or SimilarityCheck(course_id=course.id)
    if free := not check.is_running:
        check.running_until = utc_now() + _LEASE
        db.add(check)
    db.commit()
    return free


def run_check(service: Service, course: Course) -> None:
    """Call after `claim`."""
    began, compared, unreadable = utc_now(), 0, 0
    with service.session() as db:
        for exercise in service.catalog.exercises():
            works: dict[int, Statements] = {}
            ids = _counting_submissions(db, course, exercise)
            for start in range(0, len(ids), _BATCH):
                _give_way(db)
                works |= _fingerprints(service, db, exercise, ids[start : start + _BATCH])
                _note(db, course, running_until=utc_now() + _LEASE)
            _store(db, course, exercise, _compare(service, exercise, works) if works else [])
            compared += len(works)
            unreadable += sum(not each for each in works.values())
        totals = {"compared": compared, "unreadable": unreadable}
        _note(db, course, running_until=None, checked_at=began, **totals)


def _run_logged(service: Service, course: Course) -> None:
    try:
        run_check(service, course)
    except Exception:
        _log.exception("The similarity check of %s failed", course.slug)
        with service.session() as db:
            _note(db, course, running_until=utc_now())


def _counting_submissions(db: Session, course: Course, exercise: Exercise) -> list[int]:
    """For each student, dropped or not, the one that the mark rests on."""
    marks = Marks(db, course, content_ids=[exercise.id])
    students = db.scalars(select(Enrolment.id).filter_by(course_id=course.id, role=Role.STUDENT))
    found = (marks.of(student, exercise.id) for student in students)
    return [mark.attempt_id for mark in found if mark.attempt_id]


def _give_way(db: Session) -> None:
    live = select(Job.id).where(~Job.slow, Job.task == int(Task.SCORE)).limit(1)
    for _ in range(_MOST_PAUSES):
        if db.scalar(live) is None:
            return
        time.sleep(_PAUSE_SECONDS)


def _fingerprints(
    service: Service, db: Session, exercise: Exercise, ids: list[int]
) -> dict[int, Statements]:
    scheme = f"{SCHEME} {exercise.function}"
    stored = select(Fingerprint.submission_id, Fingerprint.statements_json).where(
        Fingerprint.submission_id.in_(ids), Fingerprint.scheme == scheme
    )
    found = {key: decode_statements(text) for key, text in db.execute(stored)}
    missing = select(Submission.id, Submission.sources).where(
        Submission.id.in_(set(ids) - found.keys())
    )
    if sources := dict(db.execute(missing).all()):
        made = fingerprint(LowPriority(service.sandbox), exercise.function, sources.values())
        found |= zip(sources, made, strict=True)
        db.execute(delete(Fingerprint).where(Fingerprint.submission_id.in_(sources)))
        rows = [
            {"submission_id": key, "statements_json": msgspec.json.encode(found[key]).decode()}
            for key in sources
        ]
        db.execute(insert(Fingerprint).values(scheme=scheme), rows)
    return found


def _compare(service: Service, exercise: Exercise, works: dict[int, Statements]) -> list[Match]:
    given = [{name: text} for name, text in [("", exercise.starter), *exercise.solutions.items()]]
    starter, *solutions = fingerprint(LowPriority(service.sandbox), exercise.function, given)
    return find_matches(works, dict(zip(exercise.solutions, solutions, strict=True)), starter)


def _store(db: Session, course: Course, exercise: Exercise, matches: list[Match]) -> None:
    where = {"course_id": course.id, "exercise_id": exercise.id}
    rows = [where | _row(exercise, match) for match in matches]
    db.execute(delete(SimilarPair).filter_by(**where))
    if rows:
        db.connection().execute(insert(SimilarPair), rows)
    db.commit()


def _row(exercise: Exercise, match: Match) -> dict[str, object]:
    other = match.other
    return {
        "submission_id": match.work,
        "other_id": other if isinstance(other, int) else None,
        "solution": {other: exercise.solutions[other]} if isinstance(other, str) else {},
        "share": match.share,
        "statements": min(len(match.statements), len(match.other_statements)),
        "lines": _lines(match.statements),
        "other_lines": _lines(match.other_statements),
    }


def _lines(statements: Statements) -> MarkedLines:
    lines: dict[str, set[int]] = defaultdict(set)
    for each in statements:
        lines[each.file].update(range(each.first_line, each.last_line + 1))
    return {file: sorted(numbers) for file, numbers in lines.items()}


def _note(db: Session, course: Course, **changes: object) -> None:
    db.execute(update(SimilarityCheck).filter_by(course_id=course.id).values(**changes))
    db.commit()
