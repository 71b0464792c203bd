"""Let a few of a process's requests run at once, in order of arrival.

Threads share one interpreter, and a thread lines up for it again after every database call. With
hundreds running, whichever holds the write lock crawls, all others wait for it, and an overloaded
service stalls. With a few running, overload is only a queue, which empties at full speed.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

PLACES = 3
# A request that takes longer, as when it waits for another server, runs on but loses its place.
LONGEST_STAY_SECONDS = 0.5

_inside: ContextVar["Turnstile | None"] = ContextVar("inside", default=None)


class Turnstile:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._entered_at: dict[int, float] = {}  # by thread, oldest first
        self._line: deque[threading.Condition] = deque()

    @contextmanager
    def admit(self) -> Iterator[None]:
        self.enter()
        token = _inside.set(self)
        try:
            yield
        finally:
            _inside.reset(token)
            self.leave()

    @contextmanager
    def occupy(self) -> Iterator[None]:
        """Take a place at once, even if there is none, so that fewer requests run meanwhile."""
        with self._lock:
            self._entered_at[threading.get_ident()] = time.monotonic()
        try:
            yield
        finally:
            self.leave()

    def enter(self) -> None:
        with self._lock:
            mine = threading.Condition(self._lock)
            self._line.append(mine)
            while self._line[0] is not mine:
                mine.wait()
            while len(self._entered_at) >= PLACES:
                oldest, entered_at = next(iter(self._entered_at.items()))
                if (left := entered_at + LONGEST_STAY_SECONDS - time.monotonic()) > 0:
                    mine.wait(left)
                else:
                    del self._entered_at[oldest]
            self._entered_at[threading.get_ident()] = time.monotonic()
            self._line.popleft()
            self._call_next()

    def leave(self) -> None:
        with self._lock:
            self._entered_at.pop(threading.get_ident(), None)
            self._call_next()

    def _call_next(self) -> None:
        if self._line:
            self._line[0].notify()


@contextmanager
def aside() -> Iterator[None]:
    """Give up this thread's place, if it has one, around a wait that needs no interpreter."""
    if (turnstile := _inside.get()) is None:
        yield
        return
    turnstile.leave()
    try:
        yield
    finally:
        turnstile.enter()
