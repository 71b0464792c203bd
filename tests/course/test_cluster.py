"""A service and its workers as real processes, on PostgreSQL and Redis."""

import os
import shutil
import signal
import subprocess
from contextlib import ExitStack

import pytest
from sqlalchemy import func, select

from grader import bundled
from grader.course import queue
from grader.course.models.jobs import Job
from grader.course.models.submissions import Regrade, State, StoredFeedback, StoredGrading
from tests.benchmarks.crowd import GRADER
from tests.course.world import RIGHT, WRONG, napping
from tests.processes import eventually
from tests.servers import Redis
from tests.web.helpers import running

pytestmark = pytest.mark.parametrize("service", ["postgres"], indirect=True)


class Worker:
    def __init__(self, log, env, *arguments):
        self.log = log
        with log.open("w") as file:
            command = [GRADER, "worker", "--processes=1", *arguments]
            self.process = subprocess.Popen(command, env=env, stderr=file, process_group=0)

    def said(self, words):
        assert self.process.poll() is None, self.log.read_text()
        return self.log.read_text().count(words)

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()


@pytest.fixture
def redis():
    server = Redis()
    yield server
    server.close()


@pytest.fixture
def start_worker(world, redis, tmp_path):
    """With the service running. Each worker has a data folder of its own, as on another host."""
    with ExitStack() as stack:
        env = os.environ | {"GRADER_BROKER_URL": redis.url}
        stack.enter_context(running("serve", env=env | {"GRADER_DATA": str(world.service.folder)}))

        def start(name, *arguments):
            own = env | {"GRADER_DATA": str(tmp_path / name)}
            worker = Worker(tmp_path / f"{name}.log", own, *arguments)
            stack.callback(worker.kill)
            eventually(lambda: worker.said("Connected to the broker"))
            return worker

        yield start


def count(world, table, *conditions):
    return world.db.scalar(select(func.count()).select_from(table).where(*conditions))


def hand_in(world, name, codes):
    return [world.submit(code, world.person(f"{name}{n}")) for n, code in enumerate(codes)]


def fractions(world, submissions):
    eventually(lambda: not count(world, Job))
    world.db.expire_all()
    return [each.fraction for each in submissions]


def test_two_workers_share_the_queue_and_outlive_a_loss_and_a_restart(world, redis, start_worker):
    one, two = start_worker("one"), start_worker("two")
    right, wrong = fractions(world, hand_in(world, "a", [RIGHT, WRONG]))
    assert wrong < right == 1
    assert fractions(world, hand_in(world, "b", [RIGHT, WRONG] * 15)) == [right, wrong] * 15
    assert one.said("Scored") and two.said("Scored")

    slow = hand_in(world, "c", [napping(1)] * 4)
    eventually(lambda: count(world, Job, Job.slow, Job.tries == 1) == 2)
    one.kill()
    assert fractions(world, slow) == [right] * 4
    assert two.said("try=2")

    redis.stop()
    assert fractions(world, hand_in(world, "d", [RIGHT, WRONG])) == [right, wrong]
    redis.start()
    queue.start_regrade(world.db, Regrade(course_id=world.course.id, exercise_id="gini"))
    world.db.commit()
    assert fractions(world, hand_in(world, "e", [RIGHT, WRONG])) == [right, wrong]

    assert count(world, StoredGrading, StoredGrading.regrade_id.is_(None)) == 40
    assert count(world, StoredGrading, StoredGrading.is_current) == 40
    assert count(world, StoredGrading, StoredGrading.regrade_id.is_not(None)) == 38
    assert count(world, StoredFeedback) == 18
    two.process.terminate()
    assert two.process.wait() == 0


def test_messages_flow_again_after_the_broker_restarts(world, redis, start_worker):
    from redis import Redis as Client

    def waiting():
        with Client(unix_socket_path=redis.socket) as client:
            return client.llen("grader")

    for _ in range(2):
        redis.stop()
        redis.start()
        world.submit(student=world.person(f"Kim{_}"))
        eventually(lambda: waiting() == 1)
    worker = start_worker("one")
    eventually(lambda: not waiting())

    os.killpg(worker.process.pid, signal.SIGSTOP)
    redis.stop()
    redis.start()
    late = world.submit()
    eventually(waiting)
    os.killpg(worker.process.pid, signal.SIGCONT)
    eventually(lambda: not waiting())
    assert fractions(world, [late]) == [1]


def test_a_worker_with_other_content_leaves_the_job_untouched(world, start_worker, tmp_path):
    edited = shutil.copytree(bundled.EXERCISES / "gini", tmp_path / "own/gini")
    with (edited / "checks.py").open("a") as checks:
        checks.write("# edited\n")
    stale = start_worker("stale", "--exercises", edited.parent)
    eventually(lambda: stale.said("Refusing jobs of gini."))
    refused = world.submit()
    other = world.submit(student=world.person("Kim"), exercise_id="entropy")
    eventually(lambda: not count(world, Job, Job.submission_id == other.id))
    world.db.expire_all()
    assert (refused.state, other.state) == (State.WAITING, State.GRADED)
    assert world.db.scalars(select(Job.tries)).all() == [0]

    start_worker("current")
    assert fractions(world, [refused]) == [1]
