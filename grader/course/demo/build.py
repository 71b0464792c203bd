"""Fill an empty installation by running each module of `steps`, in the order of its `ORDER`."""

import random
import secrets
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from sqlalchemy.orm import Session

from grader.course import accounts, courses, queue
from grader.course.discovery import modules_in
from grader.course.models.base import utc_now
from grader.course.models.people import Course, Enrolment, Role
from grader.course.service import Service
from grader.course.work import run_next


class SignIn(NamedTuple):
    role: Role
    email: str
    password: str


@dataclass
class Demo:
    """What each step's `add(demo)` is given."""

    service: Service
    db: Session
    course: Course
    now: datetime = field(default_factory=utc_now)
    rng: random.Random = field(default_factory=lambda: random.Random(7))
    staff: list[Enrolment] = field(default_factory=list)  # the instructor first
    students: list[Enrolment] = field(default_factory=list)  # the one who can sign in first
    sign_ins: list[SignIn] = field(default_factory=list)

    def give_password(self, enrolment: Enrolment) -> None:
        password = secrets.token_hex(6)
        accounts.set_password(enrolment.user, password)
        self.sign_ins.append(SignIn(enrolment.role, enrolment.user.email or "", password))

    def work_through(self, lane: queue.Lane) -> None:
        """For a step that needs results now. The rest is graded while the demo is served."""
        self.db.commit()
        while run_next(self.service, lane):
            pass
        self.db.expire_all()


def build_demo(service: Service) -> list[SignIn]:
    with service.session() as db:
        course = courses.create_course(db, "demo", "Machine Learning", "America/New_York")
        course.synthetic = course.open_practice = True
        demo = Demo(service, db, course)
        for step in sorted(modules_in("grader.course.demo.steps"), key=lambda each: each.ORDER):
            step.add(demo)
            db.commit()
    return demo.sign_ins
