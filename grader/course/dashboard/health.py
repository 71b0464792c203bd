"""Whether grading is keeping up with one course."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grader.course.models.jobs import Job, Task
from grader.course.models.people import Course
from grader.course.models.submissions import State, Submission

BEHIND_AFTER = timedelta(minutes=1)


class QueueHealth(NamedTuple):
    scores: int  # how many jobs of each task are owed
    feedback: int
    regrades: int
    longest_wait: timedelta  # for a score
    failed: int

    @property
    def behind(self) -> bool:
        return self.longest_wait > BEHIND_AFTER


def queue_health(db: Session, course: Course, now: datetime) -> QueueHealth:
    # Asked job by job, since a join would be planned from the course's many submissions.
    its_course = select(Submission.course_id).where(Submission.id == Job.submission_id)
    ours = its_course.scalar_subquery() == course.id
    owed = dict(db.execute(select(Job.task, func.count()).where(ours).group_by(Job.task)).all())
    first = select(Job.submission_id).where(ours, Job.task == Task.SCORE).order_by(Job.id).limit(1)
    since = db.scalar(select(Submission.received_at).where(Submission.id.in_(first)))
    failed = select(func.count(Submission.id)).filter_by(course_id=course.id, state=State.FAILED)
    return QueueHealth(
        scores=owed.get(Task.SCORE, 0),
        feedback=owed.get(Task.FEEDBACK, 0),
        regrades=owed.get(Task.REGRADE, 0),
        longest_wait=now - (since or now),
        failed=db.scalar(failed) or 0,
    )
