import multiprocessing
import os
import signal
import time
from contextlib import nullcontext

import pytest

from grader.report.workers import in_order


def run(task, count, jobs=2):
    return in_order(lambda: nullcontext(task), count, jobs, lambda number: f"lost {number}")


def test_results_keep_their_order_behind_a_slow_task():
    def task(number):
        time.sleep(0.1 * (number == 0))
        return number, os.getpid()

    numbers, pids = zip(*run(task, 3000), strict=True)
    assert numbers == tuple(range(3000))
    assert len(set(pids)) == 2


def test_a_task_that_kills_every_worker_costs_only_itself():
    def task(number):
        if number == 3:
            os.kill(os.getpid(), signal.SIGKILL)
        return number

    assert list(run(task, 8)) == [0, 1, 2, "lost 3", 4, 5, 6, 7]


def test_a_task_whose_worker_is_killed_once_is_done_again(tmp_path):
    def task(number):
        if number == 2 and not (tmp_path / "killed").exists():
            (tmp_path / "killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return number

    assert list(run(task, 6)) == list(range(6))


def test_an_exception_reaches_the_caller_and_stops_the_workers():
    before = multiprocessing.active_children()
    with pytest.raises(ZeroDivisionError):
        list(run(lambda number: 1 / (number - 4), 50))
    assert multiprocessing.active_children() == before
