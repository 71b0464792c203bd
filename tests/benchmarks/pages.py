"""Time every GET page, as the instructor and as a student, in a course of 600 students.

Pages are found from the URL map. Times are in ms, inside the server: the first request, then the
median wall and CPU time of those that follow. The goal is 200 ms, and 1 s with --times 10.
"""

import argparse
import gc
import tempfile
import time
from pathlib import Path
from statistics import median

from flask import url_for
from sqlalchemy import event, func, select

from grader.course import courses
from grader.course.database import all_tables
from grader.course.models.assignments import Item
from grader.course.models.people import Enrolment, Role
from grader.course.models.quizzes import QuizAttempt
from grader.course.models.similarity import SimilarPair
from grader.course.models.submissions import Submission
from grader.course.service import Service
from grader.course.workers import Workers
from grader.web.app import create_app
from tests.benchmarks import big_course
from tests.web.helpers import Client

RUNS = 5


def address_values(db, student):
    """A value for each name that an address may hold: the student's own, or a table's first row.

    A blueprint that needs others has them under its name.
    """
    values = {
        f"{name.removesuffix('s')}_id": db.scalar(select(func.min(table.c.id)))
        for name, table in all_tables().tables.items()
        if "id" in table.c
    }
    own = select(Submission).filter_by(enrolment_id=student.id).order_by(Submission.id.desc())
    submission = db.scalars(own.filter_by(exercise_id="best-split").limit(1)).one()
    attempt = db.scalars(select(QuizAttempt).filter_by(enrolment_id=student.id)).first()
    pair = db.scalars(select(SimilarPair).where(SimilarPair.other_id.is_not(None))).first()
    return values | {
        "slug": "demo",
        "enrolment_id": student.id,
        "user_id": student.user_id,
        "exercise_id": submission.exercise_id,
        "submission_id": submission.id,
        "item_id": submission.item_id,
        "assignment_id": db.get(Item, submission.item_id).assignment_id,
        "quiz_id": attempt.quiz_id,
        "attempt_id": attempt.id,
        "similarity": {"submission_id": pair.submission_id, "other_id": pair.other_id},
    }


def addresses(app, usual, wanted):
    for rule in app.url_map.iter_rules():
        values = usual | usual.get(rule.endpoint.partition(".")[0], {})
        if "GET" not in rule.methods or not rule.endpoint.startswith(wanted):
            continue
        if unknown := rule.arguments - {name for name, value in values.items() if value}:
            print(f"not timed, for want of {', '.join(sorted(unknown))}: {rule.rule}")
            continue
        with app.test_request_context():
            yield url_for(rule.endpoint, **{name: values[name] for name in rule.arguments})
        if rule.endpoint == "dashboard.index":
            yield f"/c/demo/dashboard?section=Lab+A&assignment={values['assignment_id']}"


def timed(client, address, statements):
    runs = []
    for _ in range(1 + RUNS):
        statements.clear()
        wall, cpu = time.perf_counter(), time.thread_time()
        response = client.get(address, buffered=True)
        runs.append((1000 * (time.perf_counter() - wall), 1000 * (time.thread_time() - cpu)))
    return response.status_code, runs[0][0], *map(median, zip(*runs[1:], strict=True))


def report(service, goal_ms, wanted):
    app = create_app(service, Workers(service))
    app.test_client_class = Client
    statements = []
    event.listen(service.engine, "before_cursor_execute", lambda *_: statements.append(1))
    with service.session() as db:
        course = courses.course_by_slug(db, "demo")
        instructor = db.scalars(select(Enrolment).filter_by(role=Role.INSTRUCTOR)).first()
        tried = select(func.max(Submission.enrolment_id)).filter_by(exercise_id="best-split")
        student = db.get(Enrolment, db.scalar(tried))
        values = address_values(db, student)
        submissions = db.scalar(select(func.count(Submission.id)))
        print(f"{courses.count_students(db, course)} students, {submissions} submissions")
    clients = {each.role: app.test_client().sign_in_as(each.user) for each in (instructor, student)}
    gc.freeze()  # as the server does
    found = list(addresses(app, values, wanted))
    print(f"{'':11}{'status':>6}{'first':>7}{'wall':>7}{'CPU':>7}{'queries':>8}")
    for address in found:
        for role, client in clients.items():
            status, first, wall, cpu = timed(client, address, statements)
            if role is Role.INSTRUCTOR or status not in (403, 404):
                figures = f"{status:6}{first:7.0f}{wall:7.0f}{cpu:7.0f}{len(statements):8}"
                print(f"{role:11}{figures}  {address}{'  OVER' * (wall > goal_ms)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=1, help="multiply the size of the class")
    parser.add_argument("--keep", type=Path, help="build the course here, or use it if it is here")
    parser.add_argument("endpoints", nargs="*", help="time only those that start so")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        Service(options.keep or Path(scratch)) as service,
    ):
        with service.session() as db:
            built = bool(courses.all_courses(db))
        if not built:
            big_course.build(service, 600 * options.times)
        report(service, 200 if options.times == 1 else 1000, tuple(options.endpoints) or ("",))


if __name__ == "__main__":
    main()
