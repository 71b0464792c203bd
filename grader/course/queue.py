"""Hand out jobs, each to one worker at a time.

A worker claims a job by a conditional update that moves `available_at` on by a lease. If the worker
dies, the job becomes available again. Whoever first deletes the job stores its result in the same
transaction, so a job that is run twice still has one result.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import (
    ColumnElement,
    Executable,
    bindparam,
    case,
    delete,
    insert,
    literal,
    select,
    update,
)
from sqlalchemy.orm import Session

from grader.course.models.base import UtcDateTime, utc_now
from grader.course.models.jobs import Job, Task
from grader.course.models.submissions import Regrade, State, Submission

MAX_TRIES = 5
QUICK_LEASE = timedelta(seconds=20)
SLOW_LEASE = timedelta(minutes=5)
FIRST_PAUSE = timedelta(seconds=0.25)


@dataclass(frozen=True)
class Lane:
    """The jobs that a worker takes."""

    slow: bool
    least_urgent: Task = Task.REGRADE


SCORES = Lane(slow=False, least_urgent=Task.SCORE)
QUICK = Lane(slow=False)
SLOW = Lane(slow=True)


def _look_and_take(*wanted: ColumnElement[bool]) -> tuple[Executable, Executable]:
    available = Job.available_at <= bindparam("now")
    first = select(Job.id).where(available, *wanted).order_by(Job.task, Job.turn, Job.id).limit(1)
    lease_ends = case(
        (Job.slow, bindparam("slow_ends", type_=UtcDateTime)),
        else_=bindparam("quick_ends", type_=UtcDateTime),
    )
    # The job is chosen inside the update, or all who waited for the lock would want the same one.
    chosen = first.with_for_update(skip_locked=True).correlate(None).scalar_subquery()
    take = update(Job).where(Job.id == chosen, available)
    take = take.values(available_at=lease_ends, tries=Job.tries + 1)
    return first, take.returning(*Job.__table__.columns)


_IN_LANE = _look_and_take(Job.slow == bindparam("in_slow"), Job.task <= bindparam("up_to"))
_OF_SUBMISSION = _look_and_take(Job.submission_id == bindparam("submission"))
_FINISH = delete(Job).where(Job.id == bindparam("job"))


def claim(db: Session, lane: Lane, now: datetime | None = None) -> Job | None:
    """The lane's most urgent job. Commits."""
    wanted = {"in_slow": lane.slow, "up_to": int(lane.least_urgent)}
    return _claim(db, _IN_LANE, wanted, now or utc_now())


def claim_for(db: Session, submission_id: int) -> Job | None:
    """The submission's most urgent job. Commits."""
    return _claim(db, _OF_SUBMISSION, {"submission": submission_id}, utc_now())


def _claim(
    db: Session, statements: tuple[Executable, Executable], wanted: dict[str, int], now: datetime
) -> Job | None:
    look, take = statements
    values = {**wanted, "now": now, "slow_ends": now + SLOW_LEASE, "quick_ends": now + QUICK_LEASE}
    # Look before taking, so that an idle worker never asks for the write lock.
    if db.connection().execute(look, values).first() is None:
        return None
    taken = db.connection().execute(take, values).mappings().one_or_none()
    db.commit()
    return Job(**taken) if taken else None


def finish(db: Session, job: Job) -> bool:
    """False if another worker got there first, in which case store nothing."""
    return db.connection().execute(_FINISH, {"job": job.id}).rowcount == 1


def move_to_slow_lane(db: Session, job: Job) -> None:
    _release(db, job, slow=True, tries=job.tries - 1, available_at=utc_now())


def retry_later(db: Session, job: Job) -> None:
    _release(db, job, available_at=utc_now() + FIRST_PAUSE * 2 ** (job.tries - 1))


def _release(db: Session, job: Job, **changes: object) -> None:
    # If `tries` has moved on, the lease ran out and the job is another worker's.
    db.execute(update(Job).filter_by(id=job.id, tries=job.tries).values(**changes))


def start_regrade(db: Session, regrade: Regrade) -> None:
    """Queue every graded submission of its exercise."""
    db.add(regrade)
    db.flush()
    wanted = select(Submission.id, literal(int(Task.REGRADE)), literal(regrade.id)).filter_by(
        course_id=regrade.course_id, exercise_id=regrade.exercise_id, state=State.GRADED
    )
    db.execute(insert(Job).from_select(["submission_id", "task", "regrade_id"], wanted))


def retry_failed(db: Session) -> None:
    """Queue again all that could not be graded. Each keeps its time of arrival."""
    failed = update(Submission).filter_by(state=State.FAILED).values(state=State.WAITING)
    for submission_id in db.scalars(failed.returning(Submission.id)).all():
        db.add(Job(submission_id=submission_id, task=Task.SCORE, turn=1))
