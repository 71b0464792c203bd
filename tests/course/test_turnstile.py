import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.course import turnstile
from grader.course.turnstile import PLACES, Turnstile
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


def test_a_grading_takes_a_place_without_standing_in_line(pool, monkeypatch):
    monkeypatch.setattr(turnstile, "LONGEST_STAY_SECONDS", 600)
    gate, inside, finish = Turnstile(), [], threading.Event()

    def work(entry):
        with entry():
            inside.append(entry)
            finish.wait()

    with gate.occupy():
        for _ in range(PLACES):
            pool.submit(work, gate.admit)
        eventually(lambda: len(inside) >= PLACES - 1)
        pool.submit(work, gate.occupy)
        eventually(lambda: gate.occupy in inside)
        admitted_meanwhile = inside.count(gate.admit)
    finish.set()
    assert admitted_meanwhile == PLACES - 1
    eventually(lambda: inside.count(gate.admit) == PLACES)


def test_a_senders_second_request_goes_behind_everyones_first(pool, monkeypatch):
    monkeypatch.setattr(turnstile, "LONGEST_STAY_SECONDS", 600)
    monkeypatch.setattr(turnstile, "PLACES", 1)
    gate, served = Turnstile(), []

    def request(sender):
        with gate.admit(sender):
            served.append(sender)

    with gate.admit("eager"):
        for count, sender in enumerate(["eager", "ada", None, "ben", None], 1):
            pool.submit(request, sender)
            eventually(lambda: len(gate._line) == count)  # noqa: B023
    eventually(lambda: len(served) == 5)
    assert served == ["ada", None, "ben", None, "eager"]
