"""Give a member of staff a student's role that is never stored."""

from sqlalchemy import event
from sqlalchemy.orm import Session
from sqlalchemy.orm.attributes import set_committed_value

from grader.course.models.people import Enrolment, Role


def act_as_student(db: Session, enrolment: Enrolment) -> None:
    """For as long as the session lasts."""

    def demote(*_: object) -> None:
        set_committed_value(enrolment, "role", Role.STUDENT)

    demote()
    event.listen(db, "after_soft_rollback", demote)  # which makes the session read the row again
