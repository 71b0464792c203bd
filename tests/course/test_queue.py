import os
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from sqlalchemy import select, update

from grader.course import gradings, queue
from grader.course.low_priority import NICENESS, LowPriority
from grader.course.models.base import utc_now
from grader.course.models.jobs import Job, Task
from grader.course.models.submissions import Regrade, State, StoredGrading
from grader.course.work import MAX_TRIES, MAX_TRIES_IN_TROUBLE, run_job, run_next
from grader.course.workers import Workers
from grader.judge.catalog import Catalog
from grader.judge.grading import grade
from tests.course.world import ENDLESS, PARTLY_RIGHT, RIGHT, WRONG, napping
from tests.processes import children_of, eventually


def claim(world, now=None):
    with world.service.session() as db:
        return queue.claim(db, queue.QUICK, now)


def regrade(world):
    queue.start_regrade(world.db, Regrade(course_id=world.course.id, exercise_id="gini"))
    world.db.commit()


def test_a_stored_grading_is_the_one_that_the_course_seed_gives_offline(world, sandbox, catalog):
    submission = world.submit(WRONG)
    world.grade_all()
    stored, gini = gradings.current(world.db, submission.id), catalog.exercise("gini")
    assert stored.result == grade(sandbox, gini, submission.sources, world.course.seed)
    assert stored.exercise_version == gini.version
    assert "missing-one-minus" in stored.feedback.diagnosis_ids.split()


def test_scores_go_before_feedback_and_feedback_before_regrades(world):
    world.submit()
    world.grade_all()
    regrade(world)
    world.submit(WRONG)
    world.submit()
    tasks = [job.task for job in iter(lambda: run_next(world.service, queue.QUICK), None)]
    assert tasks == [Task.SCORE, Task.SCORE, Task.FEEDBACK, Task.REGRADE]


def test_one_students_pile_does_not_hold_up_another(world):
    pile = [world.submit().id for _ in range(3)]
    other = world.submit(student=world.person("Kim")).id
    assert [claim(world).submission_id for _ in range(4)] == [pile[0], other, *pile[1:]]


def test_a_long_run_is_set_aside_for_the_slow_lane(world):
    endless, right = world.submit(ENDLESS), world.submit()
    while run_next(world.service, queue.QUICK):
        pass
    world.db.expire_all()
    assert (endless.state, right.fraction) == (State.WAITING, 1)
    run_next(world.service, queue.SLOW)
    world.db.expire_all()
    assert endless.verdict == "timeout"


def test_a_lease_runs_out_and_two_workers_leave_one_grading(world):
    world.submit()
    first = claim(world)
    assert claim(world) is None
    second = claim(world, utc_now() + queue.LEASE + timedelta(seconds=1))
    run_job(world.service, second)
    run_job(world.service, first)
    assert world.db.scalars(select(StoredGrading.is_current)).all() == [True]


def test_a_lease_is_renewed_while_its_job_runs(world, monkeypatch):
    monkeypatch.setattr("grader.course.workers._RENEW_SECONDS", 0.05)
    submission = world.submit(napping(1.7))
    run_next(world.service, queue.QUICK)
    job, workers = queue.claim(world.db, queue.SLOW), Workers(world.service, lanes=())
    renewed = select(Job.id).where(Job.available_at > job.available_at)
    workers.start()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(workers.run, job)
        assert eventually(lambda: world.db.scalar(renewed) or running.done()) is not True
    workers.stop()
    world.db.expire_all()
    assert submission.fraction == 1


def test_a_starved_host_that_loses_lease_after_lease_fails_nothing(world):
    submission, now = world.submit(), utc_now()
    claims = [claim(world, now + n * queue.LONG_LEASE) for n in range(4 * MAX_TRIES)]
    for job in reversed(claims):
        run_job(world.service, job)
    world.db.expire_all()
    assert submission.fraction == 1
    assert world.db.scalars(select(StoredGrading.is_current)).all() == [True]


def test_a_job_that_kills_every_worker_is_given_up_in_the_end(world):
    submission = world.submit()
    world.db.execute(update(Job).values(tries=MAX_TRIES_IN_TROUBLE))
    world.db.commit()
    world.grade_all()
    assert submission.state is State.FAILED


def test_a_student_who_keeps_sending_long_runs_loses_the_quick_lane(world):
    for code in (ENDLESS, ENDLESS, RIGHT):
        world.submit(code)
    other = world.submit(student=world.person("Kim"))
    while run_next(world.service, queue.QUICK):
        pass
    world.db.expire_all()
    assert world.db.scalars(select(Job.slow)).all() == [True] * 3
    assert other.fraction == 1


def test_a_long_run_gives_way_to_other_processes(sandbox):
    server = sandbox.server()
    others = set(children_of(server.pid))
    with LowPriority(sandbox).session({"solution.py": RIGHT}, "gini") as session:
        session.load()
        (child,) = set(children_of(server.pid)) - others
        assert os.getpriority(os.PRIO_PROCESS, child) >= NICENESS


def test_our_fault_uses_no_attempt_and_is_made_good_later(world, tmp_path, catalog):
    world.assign("gini", attempt_limit=1)
    submission = world.submit()
    (tmp_path / "own/gini").mkdir(parents=True)
    (tmp_path / "own/gini/exercise.toml").write_text("broken")
    world.service.catalog = Catalog([tmp_path / "own"])
    for _ in range(MAX_TRIES):
        assert world.mark().attempts_left == 0
        world.db.execute(update(Job).values(available_at=utc_now()))
        world.db.commit()
        world.grade_all()
    assert (submission.state, world.mark().attempts_left) == (State.FAILED, 1)

    world.service.catalog = catalog
    queue.retry_failed(world.db)
    world.db.commit()
    world.grade_all()
    assert (world.mark().points, world.mark().attempts_left) == (10, 1)


def test_a_regrade_counts_only_once_it_is_made_current(world):
    submission = world.submit(PARTLY_RIGHT)
    world.grade_all()
    regrade(world)
    world.grade_all()
    first, second = world.db.scalars(select(StoredGrading).order_by(StoredGrading.id))
    assert gradings.current(world.db, submission.id) is first
    gradings.make_current(world.db, second)
    world.db.commit()
    world.grade_all()
    assert gradings.current(world.db, submission.id) is second
    assert second.feedback.diagnosis_ids == "empty-input"
