import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.course import queue, turnstile
from grader.course.turnstile import PLACES, Turnstile
from grader.course.workers import Workers
from tests.processes import eventually


@pytest.fixture
def pool():
    with ThreadPoolExecutor(4 * PLACES) as threads:
        yield threads


def test_a_few_run_at_once_and_a_sleeper_makes_room(pool, monkeypatch):
    monkeypatch.setattr(turnstile, "LONGEST_STAY_SECONDS", 600)
    gate, inside, sleep, wake = Turnstile(), [], threading.Semaphore(0), threading.Event()

    def request():
        with gate.admit():
            inside.append(1)
            sleep.acquire()
            with turnstile.aside():
                wake.wait()

    requests = [pool.submit(request) for _ in range(PLACES + 2)]
    for expected in range(PLACES, PLACES + 3):
        eventually(lambda: len(inside) >= expected)  # noqa: B023
        assert not wake.wait(0.05) and len(inside) == expected
        sleep.release()
    sleep.release(PLACES)
    wake.set()
    assert [each.result() for each in requests] == [None] * len(requests)


def test_requests_that_hang_do_not_shut_others_out(pool):
    gate, all_inside = Turnstile(), threading.Barrier(2 * PLACES, timeout=60)

    def request(_):
        with gate.admit():
            return all_inside.wait()

    assert sorted(pool.map(request, range(2 * PLACES))) == list(range(2 * PLACES))


def test_scoring_skips_the_line_and_takes_a_requests_place(world, pool, monkeypatch):
    monkeypatch.setattr(turnstile, "LONGEST_STAY_SECONDS", 600)
    workers, inside, scoring = Workers(world.service), [], []
    leave, scored = threading.Semaphore(0), threading.Event()

    def request():
        with workers.turnstile.admit():
            inside.append(1)
            leave.acquire()

    def run_job(*_):
        scoring.append(1)
        scored.wait()

    monkeypatch.setattr("grader.course.workers.run_job", run_job)
    world.submit()
    try:
        for _ in range(PLACES + 1):
            pool.submit(request)
        eventually(lambda: len(inside) == PLACES)
        pool.submit(workers.run, queue.claim(world.db, queue.SCORES))
        eventually(lambda: scoring)
        leave.release()
        assert not scored.wait(0.05) and len(inside) == PLACES
        scored.set()
        eventually(lambda: len(inside) == PLACES + 1)
    finally:
        scored.set()
        leave.release(PLACES + 1)
