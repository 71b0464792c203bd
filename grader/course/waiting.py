"""Requests that sleep until a submission's result is stored, by this process or any other."""

import threading
import time
from collections.abc import Callable

from grader.course import queue, turnstile
from grader.course.models.jobs import Task
from grader.course.service import Service

# A sleeping request is far cheaper than one that comes back to ask again, which takes the
# interpreter from the very threads that it waits for. Each holds one of the server's threads.
MAX_WAITING_REQUESTS = 400
# Between looks at the database, and more for each sleeper, who makes a look dearer.
_LOOK_SECONDS = 0.025
_MORE_SECONDS_EACH = 0.002


class _Sleeper:
    def __init__(self, submission_id: int) -> None:
        self.submission_id = submission_id
        self.owed: int | None = Task.SCORE  # when last looked at
        self.changed = threading.Event()


class WaitingRoom:
    def __init__(self, service: Service) -> None:
        self.occupied = threading.Event()
        self._service = service
        self._sleepers: set[_Sleeper] = set()

    def wait(self, submission_id: int, ready: Callable[[], bool], seconds: float) -> None:
        if len(self._sleepers) >= MAX_WAITING_REQUESTS:
            return
        deadline, sleeper = time.monotonic() + seconds, _Sleeper(submission_id)
        self._sleepers.add(sleeper)
        self.occupied.set()
        try:
            while not ready() and (left := deadline - time.monotonic()) > 0:
                with turnstile.aside():
                    sleeper.changed.wait(left)
                sleeper.changed.clear()
        finally:
            self._sleepers.remove(sleeper)

    def tell(self, submission_id: int) -> None:
        """This process has done one of the submission's jobs."""
        for sleeper in self._sleepers.copy():
            if sleeper.submission_id == submission_id:
                sleeper.changed.set()

    def look_for_results(self) -> bool:
        """Notice what other processes have done, in one query for all. False if nobody waits."""
        if not self._sleepers:
            return False
        time.sleep(_LOOK_SECONDS + _MORE_SECONDS_EACH * len(self._sleepers))
        if sleepers := self._sleepers.copy():
            with self._service.session() as db:
                owed = queue.most_urgent(db, [each.submission_id for each in sleepers])
            for sleeper in sleepers:
                if (now_owed := owed.get(sleeper.submission_id)) != sleeper.owed:
                    sleeper.owed = now_owed
                    sleeper.changed.set()
        return True
