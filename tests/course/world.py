"""A real installation with one course in it, and short ways to fill it."""

from grader.course import accounts, courses, queue
from grader.course.marks import mark_of
from grader.course.models.assignments import Assignment, Item, Kind
from grader.course.models.people import Role
from grader.course.submissions import submit
from grader.course.work import run_next

PASSWORD = "correct horse"
RIGHT = """import numpy as np

def gini(labels):
    counts = np.unique(labels, return_counts=True)[1]
    return 1 - np.sum((counts / len(labels)) ** 2) if len(labels) else 0
"""
PARTLY_RIGHT = RIGHT.replace(" if len(labels) else 0", "")
WRONG = RIGHT.replace("1 - ", "")
ENDLESS = "def gini(labels):\n    while True:\n        pass\n"


def napping(seconds):
    """Right, but slow enough for the slow lane, at no cost to the cores."""
    first_call = f"(labels, naps=[{seconds}]):\n    time.sleep(naps.pop() if naps else 0)\n"
    return "import time\n" + RIGHT.replace("(labels):\n", first_call)


class World:
    """Every method commits. After another session has written, call `db.expire_all()`."""

    def __init__(self, service):
        self.service = service
        self.db = service.session()
        self.course = courses.create_course(self.db, "ml", "Learning", "America/Los_Angeles")
        self.instructor = self.person("Ida", Role.INSTRUCTOR)
        self.assistant = self.person("Asa", Role.ASSISTANT)
        self.student = self.person("Sam")
        self._submitted = 0

    def person(self, name, role=Role.STUDENT, course=None, password=None):
        """An enrolment, whose user's email is the name at example.edu."""
        user = accounts.create_user(self.db, name, f"{name}@example.edu", password)
        enrolment = courses.enrol(self.db, course or self.course, user, role)
        self.db.commit()
        return enrolment

    def assign(self, *content_ids, kind=Kind.EXERCISE, title="Homework", **terms):
        items = [
            Item(course_id=self.course.id, kind=kind, content_id=each, position=position)
            for position, each in enumerate(content_ids)
        ]
        return self.add(Assignment(course_id=self.course.id, title=title, items=items, **terms))

    def add(self, record):
        self.db.add(record)
        self.db.commit()
        return record

    def submit(self, code=RIGHT, student=None, exercise_id="gini", **options):
        """Each is a little different, so that none is taken for a double click."""
        self._submitted += 1
        sources = {"solution.py": f"{code}# {self._submitted}\n"}
        exercise = self.service.catalog.exercise(exercise_id)
        return submit(self.db, student or self.student, exercise, sources, **options)

    def grade_all(self):
        while run_next(self.service, queue.QUICK) or run_next(self.service, queue.SLOW):
            pass
        self.db.expire_all()

    def mark(self, student=None, content_id="gini", kind=Kind.EXERCISE):
        return mark_of(self.db, student or self.student, content_id, kind)
