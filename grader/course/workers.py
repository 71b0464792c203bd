"""Threads that work through the queue inside a serving process."""

import logging
import threading
import time
from collections.abc import Callable
from weakref import WeakValueDictionary

from grader.course import queue
from grader.course.models.jobs import Task
from grader.course.service import Service
from grader.course.work import run_next

# Feedback, regrades and long runs never occupy the first of these.
LANES = (queue.SCORES, queue.QUICK, queue.SLOW)
# A sleeping request is far cheaper than one that comes back to ask again, which takes the
# interpreter from the very threads that it waits for. Each holds one of the server's threads.
MAX_WAITING_REQUESTS = 200
# How soon this process notices what others did: jobs left behind, and results stored.
_IDLE_POLL_SECONDS = 0.5
_RESULT_POLL_SECONDS = 0.1

_log = logging.getLogger(__name__)


class Workers:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._alarms = {lane: threading.Event() for lane in LANES}
        self._threads: list[threading.Thread] = []
        self._stopping = False
        self._watched: WeakValueDictionary[int, threading.Event] = WeakValueDictionary()
        self._waiting_places = threading.BoundedSemaphore(MAX_WAITING_REQUESTS)

    def start(self) -> None:
        """Call after any fork."""
        self._stopping = False
        self._threads = [
            threading.Thread(target=self._work, args=(lane,), daemon=True) for lane in LANES
        ]
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        """Finish the jobs in hand. The rest stay in the database for the next start."""
        self._stopping = True
        self.wake()
        for thread in self._threads:
            thread.join()

    def wake(self, *lanes: queue.Lane) -> None:
        """Call after committing a job."""
        for lane in lanes or LANES:
            self._alarms[lane].set()

    def wait(self, submission_id: int, ready: Callable[[], bool], seconds: float) -> None:
        """Return once `ready()`, or when the time is up, or at once if too many are waiting."""
        if not self._waiting_places.acquire(blocking=False):
            return
        try:
            changed = self._watched.setdefault(submission_id, threading.Event())
            deadline, pause = time.monotonic() + seconds, _RESULT_POLL_SECONDS
            while not ready() and (left := deadline - time.monotonic()) > 0:
                changed.wait(min(left, pause))
                changed.clear()
                pause *= 1.6
        finally:
            self._waiting_places.release()

    def _work(self, lane: queue.Lane) -> None:
        alarm = self._alarms[lane]
        while not self._stopping:
            try:
                job = run_next(self._service, lane)
            except Exception:  # such as a full disk; the job's lease will bring it back
                _log.exception("The queue could not be reached")
                job = None
            if job is None:
                alarm.wait(_IDLE_POLL_SECONDS)
                alarm.clear()
                continue
            if changed := self._watched.get(job.submission_id):
                changed.set()
            if job.task != Task.FEEDBACK:  # it may have left feedback or a long run to do
                self.wake(queue.QUICK, queue.SLOW)
