"""Carry out a claimed job. No transaction is open while a student's code runs."""

import logging

from sqlalchemy import bindparam, func, select, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session, aliased

from grader.course import gradings, queue
from grader.course.low_priority import LowPriority
from grader.course.models.base import utc_now
from grader.course.models.jobs import Job, Task
from grader.course.models.people import Course
from grader.course.models.submissions import State, Submission
from grader.course.service import Service
from grader.judge.feedback import explain
from grader.judge.grading import RunsLong, grade
from grader.judge.results import Feedback, Verdict
from grader.sandbox.errors import SandboxError
from grader.sandbox.host import Sandbox

# A run that needs more CPU time than this starts again in the slow lane.
PATIENCE_SECONDS = 0.15
# The work of a student with this many jobs in the slow lane goes straight there. With fewer, it
# gets a fifth of the patience, which is still enough for a loop that has been mended.
MAX_SLOW_JOBS = 2
# A broken exercise fails in the same way each time, but a host's trouble passes.
MAX_TRIES = 5
MAX_TRIES_IN_TROUBLE = 30

_THEIRS = aliased(Submission)
_SLOW_JOBS = select(func.count(Job.id)).where(
    Job.slow,
    Job.task == int(Task.SCORE),
    Job.submission_id == _THEIRS.id,
    _THEIRS.enrolment_id == Submission.enrolment_id,
)
_WORK = (
    select(Submission.exercise_id, Submission.sources, Submission.received_at, Course.seed)
    .add_columns(_SLOW_JOBS.scalar_subquery().label("slow_jobs"))
    .join(Course)
    .where(Submission.id == bindparam("submission"))
)
_NO_FEEDBACK = Feedback(notes=("No explanation could be prepared. The score is not affected.",))
_log = logging.getLogger(__name__)


def run_next(service: Service, lane: queue.Lane) -> Job | None:
    """Returns the job that was run, if the lane had one. Its lease is not renewed."""
    with service.job_session() as db:
        job = queue.claim(db, lane)
    if job:
        run_job(service, job)
    return job


def run_job(service: Service, job: Job) -> queue.Lane | None:
    """Returns the lane in which it has left more to do."""
    if job.tries > MAX_TRIES_IN_TROUBLE:  # each try took its worker down with it
        with service.job_session.begin() as db:
            _give_up(db, job)
        return None
    try:
        if job.task == Task.FEEDBACK:
            _explain(service, job)
        elif _score(service, job) is not Verdict.PASSED:
            return queue.SLOW if job.slow else queue.QUICK
    except RunsLong:
        with service.job_session.begin() as db:
            queue.move_to_slow_lane(db, job)
        return queue.SLOW
    except (SandboxError, OperationalError, OSError, MemoryError) as trouble:
        cause = getattr(trouble, "orig", trouble)
        _log.warning("Try %d at submission %d failed: %s", job.tries, job.submission_id, cause)
        with service.job_session.begin() as db:
            queue.retry_later(db, job)
    except Exception:
        _log.exception("Try %d at submission %d failed", job.tries, job.submission_id)
        with service.job_session.begin() as db:
            (queue.retry_later if job.tries < MAX_TRIES else _give_up)(db, job)
    return None


def _sandbox_for(service: Service, job: Job) -> Sandbox:
    return LowPriority(service.sandbox) if job.slow else service.sandbox


def _score(service: Service, job: Job) -> Verdict:
    with service.job_session() as db:
        work = db.connection().execute(_WORK, {"submission": job.submission_id}).one()
    if not job.slow and job.task == Task.SCORE and work.slow_jobs >= MAX_SLOW_JOBS:
        raise RunsLong
    exercise = service.catalog.exercise(work.exercise_id)
    patience = None if job.slow else PATIENCE_SECONDS / (5 if work.slow_jobs else 1)
    grading = grade(_sandbox_for(service, job), exercise, work.sources, work.seed, patience)
    version = exercise.version
    with service.job_session.begin() as db:
        if not queue.finish(db, job):
            return grading.verdict
        stored = gradings.append(db, job.submission_id, grading, version, job.regrade_id)
        if job.task == Task.SCORE:
            gradings.make_current(db, stored, slow=job.slow)
    if job.task == Task.SCORE:
        seconds = (utc_now() - work.received_at).total_seconds()
        _log.info(
            "Scored submission=%d exercise=%s verdict=%s seconds=%.3f try=%d",
            *(job.submission_id, exercise.id, grading.verdict, seconds, job.tries),
        )
    return grading.verdict


def _explain(service: Service, job: Job) -> None:
    with service.job_session() as db:
        submission = db.get_one(Submission, job.submission_id)
        stored = gradings.current(db, job.submission_id)
    exercise = service.catalog.exercise(submission.exercise_id)
    feedback = explain(_sandbox_for(service, job), exercise, submission.sources, stored.result)
    with service.job_session.begin() as db:
        if queue.finish(db, job):
            gradings.attach_feedback(db, stored.id, feedback)


def _give_up(db: Session, job: Job) -> None:
    """A regrade that is given up leaves the earlier grading as it was."""
    if not queue.finish(db, job):
        return
    _log.error("Gave up on submission %d after %d tries", job.submission_id, job.tries)
    if job.task == Task.SCORE:
        waiting = update(Submission).filter_by(id=job.submission_id, state=State.WAITING)
        db.execute(waiting.values(state=State.FAILED))
    elif job.task == Task.FEEDBACK:
        gradings.attach_feedback(db, gradings.current(db, job.submission_id).id, _NO_FEEDBACK)
