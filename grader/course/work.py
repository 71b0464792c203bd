"""Carry out a claimed job. No transaction is open while a student's code runs."""

import logging

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import Session

from grader.course import gradings, queue
from grader.course.models.jobs import Job, Task
from grader.course.models.people import Course
from grader.course.models.submissions import State, Submission
from grader.course.service import Service
from grader.judge.feedback import explain
from grader.judge.grading import RunsLong, grade
from grader.judge.results import Feedback

# A run that needs more CPU time than this starts again in the slow lane.
PATIENCE_SECONDS = 0.15

_WORK = (
    select(Submission.exercise_id, Submission.sources, Course.seed)
    .join(Course)
    .where(Submission.id == bindparam("submission"))
)
_NO_FEEDBACK = Feedback(notes=("No explanation could be prepared. The score is not affected.",))
_log = logging.getLogger(__name__)


def grade_submission(service: Service, submission_id: int) -> None:
    """Do all that is owed to one submission and that no other worker has in hand."""
    while True:
        with service.session() as db:
            job = queue.claim_for(db, submission_id)
        if job is None:
            return
        run_job(service, job)


def run_next(service: Service, lane: queue.Lane) -> Job | None:
    """Returns the job that was run, if the lane had one."""
    with service.session() as db:
        job = queue.claim(db, lane)
    if job:
        run_job(service, job)
    return job


def run_job(service: Service, job: Job) -> None:
    if job.tries > queue.MAX_TRIES:  # each try took its worker down with it
        with service.session.begin() as db:
            _give_up(db, job)
        return
    try:
        (_explain if job.task == Task.FEEDBACK else _score)(service, job)
    except RunsLong:
        with service.session.begin() as db:
            queue.move_to_slow_lane(db, job)
    except Exception:
        _log.exception("Try %d at submission %d failed", job.tries, job.submission_id)
        with service.session.begin() as db:
            (queue.retry_later if job.tries < queue.MAX_TRIES else _give_up)(db, job)


def _score(service: Service, job: Job) -> None:
    with service.session() as db:
        exercise_id, sources, seed = db.execute(_WORK, {"submission": job.submission_id}).one()
    exercise = service.catalog.exercise(exercise_id)
    patience = None if job.slow else PATIENCE_SECONDS
    grading, version = grade(service.sandbox, exercise, sources, seed, patience), exercise.version
    with service.session.begin() as db:
        if queue.finish(db, job):
            stored = gradings.append(db, job.submission_id, grading, version, job.regrade_id)
            if job.task == Task.SCORE:
                gradings.make_current(db, stored, slow=job.slow)


def _explain(service: Service, job: Job) -> None:
    with service.session() as db:
        submission = db.get_one(Submission, job.submission_id)
        stored = gradings.current(db, job.submission_id)
    exercise = service.catalog.exercise(submission.exercise_id)
    feedback = explain(service.sandbox, exercise, submission.sources, stored.result)
    with service.session.begin() as db:
        if queue.finish(db, job):
            gradings.attach_feedback(db, stored.id, feedback)


def _give_up(db: Session, job: Job) -> None:
    """A regrade that is given up leaves the earlier grading as it was."""
    if not queue.finish(db, job):
        return
    _log.error("Gave up on submission %d after %d tries", job.submission_id, queue.MAX_TRIES)
    if job.task == Task.SCORE:
        waiting = update(Submission).filter_by(id=job.submission_id, state=State.WAITING)
        db.execute(waiting.values(state=State.FAILED))
    elif job.task == Task.FEEDBACK:
        gradings.attach_feedback(db, gradings.current(db, job.submission_id).id, _NO_FEEDBACK)
