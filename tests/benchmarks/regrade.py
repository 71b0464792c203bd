"""Time a regrade's preview and applying it, and how long other writers wait meanwhile.

python -m tests.benchmarks.regrade [--submissions N]

The worst case: every submission is to one exercise, and every mark moves. The gradings are copies
of one real one, since it is not the grading that is timed.
"""

import tempfile
import threading
import time
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

import click
from sqlalchemy import delete, insert

from grader.course import gradings, regrades
from grader.course.contents import contents_of
from grader.course.locks import lock
from grader.course.models.base import utc_now
from grader.course.models.jobs import Job
from grader.course.models.submissions import StoredGrading, Submission
from grader.course.service import Service
from tests.course.world import WRONG, World

STUDENTS = 600


@contextmanager
def timed(label, world):
    waits, finished = [0.0], threading.Event()

    def keep_writing():
        while not finished.wait(0.02):
            started = time.perf_counter()
            with world.service.session.begin() as db:
                lock(db, world.student)
            waits.append(time.perf_counter() - started)

    writer = threading.Thread(target=keep_writing)
    writer.start()
    wall, cpu = time.perf_counter(), time.thread_time()
    try:
        yield
        world.db.commit()
        wall, cpu = time.perf_counter() - wall, time.thread_time() - cpu
    finally:
        finished.set()
        writer.join()
    print(f"{label:8} {wall:6.2f} s, CPU {cpu:5.2f} s; longest wait to write {max(waits):.3f} s")


def add_gradings(world, model, ids, **values):
    copied = ("exercise_version", "max_score", "verdict", "failed_checks", "result_json")
    values |= {name: getattr(model, name) for name in copied}
    rows = [{"submission_id": each, **values} for each in ids]
    world.db.connection().execute(insert(StoredGrading), rows)
    world.db.commit()


@click.command()
@click.option("--submissions", default=60_000)
def main(submissions):
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder)) as service:
        world, contents = World(service), contents_of(service.catalog)
        (item,) = world.assign("gini").items
        first = world.submit(WRONG)
        world.grade_all()
        db, model, then = world.db, gradings.current(world.db, first.id), utc_now() - timedelta(1)
        students = [world.person(f"s{number}").id for number in range(STUDENTS)]
        alike = {"course_id": world.course.id, "exercise_id": "gini", "item_id": item.id}
        alike |= {"received_at": then, "state": "graded", "fraction": 0, "sources": first.sources}
        ids = range(first.id + 1, submissions + 1)
        rows = [{"id": each, "enrolment_id": students[each % STUDENTS], **alike} for each in ids]
        db.connection().execute(insert(Submission), rows)
        add_gradings(world, model, ids, score=0, is_current=True)

        with timed("start", world):
            regrade = regrades.start(db, world.instructor, contents, "gini")
        db.execute(delete(Job))
        add_gradings(world, model, [first.id, *ids], score=1, regrade_id=regrade.id)
        with timed("preview", world):
            moved = regrades.preview(db, world.course, regrade).moves
        with timed("apply", world):
            regrades.apply(db, world.instructor, contents, regrade)
        print(f"{submissions:,} submissions, {len(moved)} marks moved")
        db.close()


if __name__ == "__main__":
    main()
