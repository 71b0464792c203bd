"""Do numbered tasks in forked workers, and yield the results in order.

The standard pools lose the whole batch, or hang, when a worker is killed. Here each worker has a
pipe of its own, so the parent knows which task a dead one held. Workers inherit their inputs by
fork: only task numbers and results cross the pipes.
"""

import ctypes
import multiprocessing
import os
import signal
import sys
from bisect import bisect
from collections import Counter, deque
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

_Result = TypeVar("_Result")
Start = Callable[[], AbstractContextManager[Callable[[int], _Result]]]
"""Entered once in each worker, to give the function that does a task."""

_IN_HAND = 2  # a worker has its next task before it finishes this one
_MOST_AHEAD = 1000  # results that may wait behind a slow task
_DEATHS_PER_TASK = 3
_STOP_SECONDS = 2
_PR_SET_PDEATHSIG = 1


def in_order(
    start: Start[_Result], count: int, jobs: int, lost: Callable[[int], _Result]
) -> Generator[_Result, None, None]:
    """`lost` gives the result of a task that kills every worker. A task's exception is raised here.

    Close the generator to stop the workers. They also die with this process.
    """
    workers: dict[Connection, _Worker] = {}
    unassigned = deque(range(count))
    finished: dict[int, _Result] = {}
    deaths: Counter[int] = Counter()
    cores = os.sched_getaffinity(0)

    def assign(before: int) -> None:
        while unassigned and unassigned[0] < before:
            if len(workers) < jobs:
                free = cores.difference(*(each.cores for each in workers.values()))
                # A worker and its children take turns, which is quickest on one core. With cores
                # to spare none is chosen, since another program may be busy on that very one.
                worker = _Worker(start, {min(free)} if jobs == len(cores) else cores)
                workers[worker.pipe] = worker
            worker = min(workers.values(), key=lambda each: len(each.tasks))
            # Near the end, a task kept in hand might wait on a slow one while a core is idle.
            if len(worker.tasks) >= (_IN_HAND if len(unassigned) > jobs else 1):
                return
            worker.give(unassigned.popleft())

    def receive(worker: _Worker) -> None:
        try:
            result = worker.pipe.recv()
        except (EOFError, OSError):
            workers.pop(worker.pipe).stop()
            if worker.tasks:
                deaths[worker.tasks[0]] += 1
                if deaths[worker.tasks[0]] == _DEATHS_PER_TASK:
                    task = worker.tasks.popleft()
                    finished[task] = lost(task)
            for task in reversed(worker.tasks):
                unassigned.insert(bisect(unassigned, task), task)
            return
        if isinstance(result, Exception):
            raise result
        finished[worker.tasks.popleft()] = result

    try:
        for wanted in range(count):
            while wanted not in finished:
                assign(wanted + _MOST_AHEAD)
                ready = wait(list(workers))
                for worker in [each for pipe, each in workers.items() if pipe in ready]:
                    receive(worker)
            yield finished.pop(wanted)
    finally:
        for worker in workers.values():
            worker.stop()


class _Worker:
    def __init__(self, start: Start[Any], cores: set[int]) -> None:
        self.cores = cores
        self.tasks: deque[int] = deque()
        self.pipe, theirs = multiprocessing.Pipe()
        self._process = multiprocessing.get_context("fork").Process(
            target=_serve, args=(start, theirs, os.getpid(), cores), daemon=True
        )
        # Ctrl+C is the parent's to handle. The worker inherits the block, and keeps it.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            self._process.start()
        finally:
            theirs.close()
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def give(self, task: int) -> None:
        self.tasks.append(task)
        with suppress(OSError):  # it has died, and reading will tell
            self.pipe.send(task)

    def stop(self) -> None:
        self._process.terminate()
        self._process.join(_STOP_SECONDS)
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _serve(start: Start[Any], pipe: Connection, parent_pid: int, cores: set[int]) -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
    if os.getppid() != parent_pid:  # it died just before the tie was made
        return
    with suppress(OSError):  # a container may forbid it
        os.sched_setaffinity(0, cores)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        with start() as do:
            while True:
                pipe.send(do(pipe.recv()))
    except Exception as error:
        pipe.send(error)
