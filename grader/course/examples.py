"""Run the public examples while the student waits. Nothing is stored."""

import threading
import time

from sqlalchemy.orm import object_session

from grader.course import turnstile
from grader.course.errors import Refused, TooFast
from grader.course.low_priority import LowPriority
from grader.course.models.people import Enrolment
from grader.course.throttle import Throttle
from grader.course.work import PATIENCE_SECONDS
from grader.judge.exercise import Exercise
from grader.judge.grading import RunsLong, run_examples
from grader.judge.results import Grading
from grader.sandbox.host import Sandbox
from grader.sandbox.session import Sources, refusal

MAX_PER_MINUTE = 60
# In each process. Every run may fill its memory limit.
MAX_AT_ONCE = 16
_WAIT_SECONDS = 5
# For this long after a run is found to be long, the student's next are taken to be long too.
_SUSPECT_SECONDS = 10


class ExampleRunner:
    """Each run holds a server thread, so a student has one at a time, and long ones are few."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = LowPriority(sandbox)  # a score matters more
        self._places = threading.BoundedSemaphore(MAX_AT_ONCE)
        self._running: dict[int, object] = {}
        self._slow_place = threading.Lock()
        self._suspect_until: dict[int, float] = {}
        message = f"The limit is {MAX_PER_MINUTE} runs a minute. Wait a moment."
        self._throttle = Throttle(MAX_PER_MINUTE, 60, message)

    def run(self, student: Enrolment, exercise: Exercise, sources: Sources) -> Grading:
        """Commits the student's session, so that no connection is held while their code runs."""
        if reason := refusal(sources):
            raise Refused(reason)
        self._throttle.count(student.user_id)
        ticket = object()
        if self._running.setdefault(student.user_id, ticket) is not ticket:
            raise TooFast("Your last run has not finished yet.")
        try:
            if db := object_session(student):
                db.commit()
            with turnstile.aside():
                if time.monotonic() > self._suspect_until.get(student.user_id, 0):
                    if grading := self._run_quickly(exercise, sources):
                        return grading
                    self._suspect_until[student.user_id] = time.monotonic() + _SUSPECT_SECONDS
                return self._run_slowly(exercise, sources)
        finally:
            del self._running[student.user_id]

    def _run_quickly(self, exercise: Exercise, sources: Sources) -> Grading | None:
        if not self._places.acquire(timeout=_WAIT_SECONDS):
            raise TooFast("The server is too busy to run examples now. You can still submit.")
        try:
            return run_examples(self._sandbox, exercise, sources, PATIENCE_SECONDS)
        except RunsLong:
            return None
        finally:
            self._places.release()

    def _run_slowly(self, exercise: Exercise, sources: Sources) -> Grading:
        if not self._slow_place.acquire(blocking=False):
            raise TooFast(
                "Your code ran for a long time, and the server is busy with another long run. "
                "Look for a loop that never ends, or try again in a moment."
            )
        try:
            return run_examples(self._sandbox, exercise, sources)
        finally:
            self._slow_place.release()
