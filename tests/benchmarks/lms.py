"""Time a roster sync, the LMS page, and what keeping an LMS's gradebook up to date costs.

python -m tests.benchmarks.lms [--students N]

The LMS is the tests' stand-in, in this process, so CPU times are of the working thread alone.
"""

import logging
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import click
from sqlalchemy import func, select
from werkzeug.serving import make_server

from grader.course import courses
from grader.course.models.lti import GradeColumn, LmsCourse, Member, Score
from grader.course.models.people import Enrolment, Role
from grader.course.service import Service
from grader.course.terms import Policy
from grader.course.workers import Workers
from grader.lms.lti import delivery, keys, platforms, roster, scores, twins
from grader.lms.lti.changes import Changes
from grader.lms.lti.services import Services
from grader.web.app import create_app
from tests.benchmarks import big_course
from tests.lms.lti.stand_in import Lms
from tests.web.helpers import Client


@contextmanager
def timed(label, times=1):
    wall, cpu = time.perf_counter(), time.thread_time()
    yield range(times)
    wall, cpu = (time.perf_counter() - wall) / times, (time.thread_time() - cpu) / times
    print(f"{label:44} {1000 * wall:9.1f} ms, CPU {1000 * cpu:9.1f} ms", flush=True)


def sweep(db, course, changes):
    changes.look(db)
    while some := changes.take():
        scores.reconcile(db, course, some[1])
        db.commit()


def measure(service, db, lms, client):
    course = courses.course_by_slug(db, "demo")
    teacher = db.scalars(select(Enrolment).filter_by(role=Role.INSTRUCTOR)).first().user
    db.delete(db.scalars(select(LmsCourse)).one())
    platform = platforms.save(db, lms.registration)
    theirs = LmsCourse(course=course, platform=platform, context_id="1", title="ML")
    theirs.roster_url = f"{lms.url}/members"
    db.add(theirs)
    db.commit()
    for student in courses.students(db, course):
        lms.add(student.user.name, email=student.user.email)
    for label in ("first sync, all on the roster already", "second sync"):
        with timed(label):
            roster.sync(db, theirs, teacher)
    client.sign_in_as(teacher).get("/c/demo/lms")
    with timed("the page, with every student twice"):
        assert client.get("/c/demo/lms").status_code == 200
    with timed("joining 200 pairs"):
        twins.join(db, course, {pair.key for pair in twins.find(db, course)[:200]}, teacher)

    db.query(Member).delete()
    for student, subject in zip(courses.students(db, course)[::-1], lms.people, strict=False):
        db.add(Member(lms_course_id=theirs.id, enrolment=student, subject=subject, role="student"))
    for assignment in Policy(db, course).assignments:
        url = lms.add_link({"lineItem": {}}).column
        db.add(GradeColumn(lms_course=theirs, assignment=assignment, key=url, url=url))
    db.commit()
    db.expunge_all()
    with timed("queueing every score"):
        sweep(db, course, Changes(db))
    print(f"  {db.scalar(select(func.count(Score.id)))} scores")
    with timed("looking at everyone, with nothing changed"):
        sweep(db, course, changes := Changes(db))
    with timed("one idle look", 20) as times:
        for _ in times:
            changes.look(db)
    one = [db.scalar(select(Member.enrolment_id).join(Score).limit(1))]
    with timed("one student's marks", 20) as times:
        for _ in times:
            scores.reconcile(db, course, one)
    with timed("the page, with every score unsent"):
        assert client.get("/c/demo/lms").status_code == 200
    with Services(platform, keys.tool_key(db)) as services:
        delivery.send_due(db, lambda _: services)
        with timed(f"posting {delivery.AT_ONCE} scores", 10) as times:
            for _ in times:
                delivery.send_due(db, lambda _: services)


@click.command()
@click.option("--students", default=600)
def main(students):
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder)) as service:
        big_course.build(service, students)
        app = create_app(service, Workers(service))
        app.test_client_class = Client
        server = make_server("127.0.0.1", 0, app, threaded=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with service.session() as db:
            measure(service, db, Lms(f"http://127.0.0.1:{server.port}"), app.test_client())


if __name__ == "__main__":
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    main()
