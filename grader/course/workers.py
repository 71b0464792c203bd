"""Threads that work through the queue inside a serving process, or a worker on another host."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial

from grader.course import queue
from grader.course.models.jobs import Job, Task
from grader.course.service import Service
from grader.course.turnstile import Turnstile
from grader.course.waiting import WaitingRoom
from grader.course.work import run_job

# Feedback, regrades and long runs never occupy the first of these.
LANES = (queue.SCORES, queue.QUICK, queue.SLOW)
# How soon this process notices jobs that it was not told of.
_IDLE_POLL_SECONDS = 0.5
_RENEW_SECONDS = queue.LEASE.total_seconds() / 5

_log = logging.getLogger(__name__)


class Workers:
    def __init__(
        self,
        service: Service,
        lanes: Sequence[queue.Lane] = LANES,
        stamps: Sequence[str] | None = None,
    ) -> None:
        """With `stamps`, it takes no job whose exercise the service has in another version."""
        self.service = service
        self.turnstile = Turnstile()
        self._lanes, self._stamps = lanes, stamps
        self._alarms = {lane: threading.Event() for lane in LANES}
        self._room = WaitingRoom(service)
        self._in_hand: dict[Job, float] = {}  # and since when
        self._threads: list[threading.Thread] = []
        self._stopping, self._stopped = threading.Event(), threading.Event()

    def start(self) -> None:
        """Call after any fork."""
        self._stopping.clear()
        self._stopped.clear()
        for lane in self._lanes:
            self.repeat(partial(self._run_next, lane), self._alarms[lane])
        self.repeat(self._room.look_for_results, self._room.occupied)
        self._renewer = _start(self._renew_leases, self._stopped, self._stopped, _RENEW_SECONDS)

    def stop(self) -> None:
        """Finish the jobs in hand. The rest stay in the database for the next start."""
        self._stopping.set()
        self._room.occupied.set()
        self.wake()
        while self._threads:
            self._threads.pop().join()
        self._stopped.set()
        self._renewer.join()

    def repeat(self, step: Callable[[], bool], alarm: threading.Event) -> None:
        """Until stopped, on a thread of its own. It rests whenever `step` found nothing to do."""
        self._threads.append(_start(step, alarm, self._stopping, _IDLE_POLL_SECONDS))

    def wake(self, *lanes: queue.Lane) -> None:
        """Call after committing a job."""
        for lane in lanes or LANES:
            self._alarms[lane].set()

    def wait(self, submission_id: int, ready: Callable[[], bool], seconds: float) -> None:
        """Return once `ready()`, or when the time is up, or at once if too many are waiting."""
        self._room.wait(submission_id, ready, seconds)

    def run(self, job: Job) -> None:
        """Carry out a claimed job, and keep its lease meanwhile."""
        self._in_hand[job] = time.monotonic()
        # Or at a deadline requests would crowd out the scores that they are waiting for.
        awaited = job.task == Task.SCORE and not job.slow
        try:
            with self.turnstile.occupy() if awaited else nullcontext():
                more_in = run_job(self.service, job)
        finally:
            del self._in_hand[job]
        self._room.tell(job.submission_id)
        if more_in:
            self.wake(more_in)

    def _run_next(self, lane: queue.Lane) -> bool:
        with self.service.job_session() as db:
            job = queue.claim(db, lane, stamps=self._stamps)
        if job:
            self.run(job)
        return job is not None

    def _renew_leases(self) -> bool:
        for job, since in self._in_hand.copy().items():
            if time.monotonic() - since > _RENEW_SECONDS:
                with self.service.job_session.begin() as db:
                    queue.renew(db, job)
        return False


def _start(
    step: Callable[[], bool], alarm: threading.Event, done: threading.Event, rest_seconds: float
) -> threading.Thread:
    def loop() -> None:
        last_trouble = ""
        while not done.is_set():
            busy, trouble = False, ""
            try:
                busy = step()
            except Exception as error:  # such as a full disk; a job's lease will bring it back
                trouble = repr(getattr(error, "orig", error))
                if trouble != last_trouble:
                    _log.error("The queue cannot be reached, and will be tried again: %s", trouble)
            last_trouble = trouble
            if not busy:
                (done if trouble else alarm).wait(rest_seconds)
                if alarm is not done:
                    alarm.clear()

    thread = threading.Thread(target=loop, daemon=True)
    thread.start()
    return thread
