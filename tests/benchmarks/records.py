"""Time the gradebook, the similarity check, backups, export and erasure in a large course."""

import argparse
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from grader.course import courses
from grader.course.backup.restoring import restore
from grader.course.backup.saving import save_backup
from grader.course.contents import contents_of
from grader.course.gradebook import Gradebook
from grader.course.service import SQLITE_FILE, Service
from grader.course.similarity import checking, review
from grader.course.student_data.erasing import erase_student
from grader.course.student_data.exporting import export_student
from tests.benchmarks import big_course


@contextmanager
def timed(what):
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{what:<28}{wall:8.2f} s, {cpu:6.2f} s of this process's CPU", flush=True)


def report(service, scratch):
    print(f"database: {(service.folder / SQLITE_FILE).stat().st_size >> 20} MB")
    contents = contents_of(service.catalog)
    with service.session() as db:
        course = courses.course_by_slug(db, "demo")
        with timed("gradebook as CSV"):
            Gradebook(db, course, contents).csv()
        for what in ("similarity, first check", "similarity, again"):
            checking.claim(db, course)
            with timed(what):
                checking.run_check(service, course)
        compared = review.latest_check(db, course).compared
        print(f"{compared} answers, {sum(review.count_pairs(db, course).values())} flagged")
        with timed("backup"):
            save_backup(scratch / "backup.zip", service.folder, [])
        with timed("restore"):
            restore(scratch / "backup.zip", scratch / "restored")
        *_, actor, student = courses.students(db, course)
        with timed("export one student"):
            export_student(db, student, actor.user)
        with timed("erase one student"):
            erase_student(db, student, actor.user, student.user.name)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=600)
    parser.add_argument("--keep", type=Path, help="build the course here, or use it if it is here")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        Service(options.keep or Path(scratch, "data")) as service,
    ):
        with service.session() as db:
            built = bool(courses.all_courses(db))
        if not built:
            big_course.build(service, options.students)
        report(service, Path(scratch))


if __name__ == "__main__":
    main()
