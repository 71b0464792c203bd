"""Hand out jobs, each to one worker at a time.

A worker claims a job by a conditional update that moves `available_at` on by a short lease, which
it renews for as long as the job takes. If the worker dies, the job soon becomes available again.
Whoever first deletes the job stores its result in the same transaction, so a job that is run twice
still has one result.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Executable,
    bindparam,
    case,
    delete,
    exists,
    func,
    insert,
    literal,
    select,
    update,
)
from sqlalchemy.orm import Session

from grader.course.models.base import UtcDateTime, utc_now
from grader.course.models.jobs import AT_ONCE, Job, ServedExercise, Task
from grader.course.models.submissions import Regrade, State, Submission

LEASE = timedelta(seconds=5)
# For a job that keeps being lost: its host is too starved to renew in time, or it kills its worker.
LONG_LEASE = timedelta(minutes=1)
SHORT_LEASES = 8
FIRST_PAUSE = timedelta(seconds=0.25)
LONGEST_PAUSE = timedelta(seconds=30)


@dataclass(frozen=True)
class Lane:
    """The jobs that a worker takes."""

    slow: bool
    least_urgent: Task = Task.REGRADE


SCORES = Lane(slow=False, least_urgent=Task.SCORE)
QUICK = Lane(slow=False)
SLOW = Lane(slow=True)

_LEASE_ENDS = case(
    (Job.tries < SHORT_LEASES, bindparam("short_ends", type_=UtcDateTime)),
    else_=bindparam("long_ends", type_=UtcDateTime),
)
_OTHER_CONTENT = exists().where(
    Submission.id == Job.submission_id,
    ServedExercise.exercise_id == Submission.exercise_id,
    ServedExercise.stamp.not_in(bindparam("stamps", expanding=True)),
)


class _Claim(NamedTuple):
    look: Executable
    take: Executable


def _claiming(*wanted: ColumnElement[bool]) -> _Claim:
    available = Job.available_at <= bindparam("now")
    in_lane = Job.slow == bindparam("in_slow"), Job.task <= bindparam("up_to")
    first = select(Job.id).where(available, *in_lane, *wanted)
    first = first.order_by(Job.task, Job.turn, Job.id).limit(1)
    # The job is chosen inside the update, or all who waited for the lock would want the same one.
    chosen = first.with_for_update(skip_locked=True).correlate(None).scalar_subquery()
    take = update(Job).where(Job.id == chosen, available)
    take = take.values(available_at=_LEASE_ENDS, tries=Job.tries + 1)
    return _Claim(first, take.returning(*Job.__table__.columns))


_ANY = _claiming()
_SAME_CONTENT = _claiming(~_OTHER_CONTENT)
_OF_SUBMISSION = _claiming(~_OTHER_CONTENT, Job.submission_id == bindparam("submission"))
_FINISH = delete(Job).where(Job.id == bindparam("job"))
_RENEW = (
    update(Job)
    .where(Job.id == bindparam("job"), Job.tries == bindparam("held_at_try"))
    .values(available_at=_LEASE_ENDS)
)
_MOST_URGENT = (
    select(Job.submission_id, func.min(Job.task))
    .where(Job.submission_id.in_(bindparam("submissions", expanding=True)))
    .group_by(Job.submission_id)
)


def claim(
    db: Session, lane: Lane, now: datetime | None = None, stamps: Sequence[str] | None = None
) -> Job | None:
    """The lane's most urgent job. Commits.

    With `stamps`, of a worker's own exercises, it leaves those that the service has otherwise.
    """
    statements = _ANY if stamps is None else _SAME_CONTENT
    return _claim(db, statements, lane, now or utc_now(), stamps=stamps)


def claim_score(db: Session, submission_id: int, stamps: Sequence[str]) -> Job | None:
    """As `claim`, for one submission. Commits."""
    return _claim(db, _OF_SUBMISSION, SCORES, utc_now(), stamps=stamps, submission=submission_id)


def _claim(
    db: Session, statements: _Claim, lane: Lane, now: datetime, **wanted: object
) -> Job | None:
    values = {name: value for name, value in wanted.items() if value is not None}
    values |= {"in_slow": lane.slow, "up_to": int(lane.least_urgent), "now": now, **_leases(now)}
    # Look before taking, so that an idle worker never asks for the write lock.
    if db.connection().execute(statements.look, values).first() is None:
        return None
    taken = db.connection().execute(statements.take, values).mappings().one_or_none()
    db.commit()
    return Job(**taken) if taken else None


def _leases(now: datetime) -> dict[str, datetime]:
    return {"short_ends": now + LEASE, "long_ends": now + LONG_LEASE}


def renew(db: Session, job: Job) -> None:
    """Does nothing if `tries` has moved on: the lease ran out, and the job is another worker's."""
    db.connection().execute(_RENEW, {"job": job.id, "held_at_try": job.tries, **_leases(utc_now())})


def finish(db: Session, job: Job) -> bool:
    """False if another worker got there first, in which case store nothing."""
    return db.connection().execute(_FINISH, {"job": job.id}).rowcount == 1


def move_to_slow_lane(db: Session, job: Job) -> None:
    quick = update(Job).filter_by(id=job.id, slow=False)
    db.execute(quick.values(slow=True, tries=0, available_at=AT_ONCE))


def retry_later(db: Session, job: Job) -> None:
    pause = min(FIRST_PAUSE * 2 ** (job.tries - 1), LONGEST_PAUSE)
    still_ours = update(Job).filter_by(id=job.id, tries=job.tries)
    db.execute(still_ours.values(available_at=utc_now() + pause))


def most_urgent(db: Session, submission_ids: Collection[int]) -> dict[int, int]:
    """The first task that each is owed, for those that are owed any."""
    rows = db.connection().execute(_MOST_URGENT, {"submissions": list(submission_ids)})
    return dict(rows.all())


def take_unannounced(db: Session) -> Sequence[int]:
    """New submissions to tell workers of, each given once. Commits.

    One that is behind others of the same student is left to the lanes, which keep to turns.
    """
    new = select(Job.id).filter_by(slow=False, task=Task.SCORE, turn=0, announced=False)
    if db.scalar(new.limit(1)) is None:
        return []
    chosen = Job.id.in_(new.with_for_update(skip_locked=True).correlate(None))
    marking = update(Job).where(chosen).values(announced=True).returning(Job.submission_id)
    taken = sorted(db.connection().scalars(marking))
    db.commit()
    return taken


def start_regrade(db: Session, regrade: Regrade) -> None:
    """Queue every graded submission of its exercise."""
    db.add(regrade)
    db.flush()
    wanted = select(Submission.id, literal(int(Task.REGRADE)), literal(regrade.id)).filter_by(
        course_id=regrade.course_id, exercise_id=regrade.exercise_id, state=State.GRADED
    )
    db.execute(insert(Job).from_select(["submission_id", "task", "regrade_id"], wanted))


def retry_failed(db: Session) -> None:
    """Queue again all that could not be graded. Each keeps its time, and uses no attempt."""
    failed = update(Submission).filter_by(state=State.FAILED)
    failed = failed.values(state=State.WAITING, refunded=True)
    for submission_id in db.scalars(failed.returning(Submission.id)).all():
        db.add(Job(submission_id=submission_id, task=Task.SCORE, turn=1))
