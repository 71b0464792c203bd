"""Let a few of a process's requests run at once: each sender's first, in order of arrival.

Threads share one interpreter, and a thread lines up for it again after every database call. With
hundreds running, whichever holds the write lock crawls, all others wait for it, and an overloaded
service stalls. With a few running, overload is only a queue, which empties at full speed.
"""

import threading
import time
from bisect import insort
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from operator import itemgetter

PLACES = 3
# A request that takes longer, as when it waits for another server, runs on but loses its place.
LONGEST_STAY_SECONDS = 0.5

_inside: ContextVar["tuple[Turnstile, int] | None"] = ContextVar("inside", default=None)


class Turnstile:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._entered_at: dict[int, float] = {}  # by thread, oldest first
        self._line: list[tuple[int, threading.Condition]] = []  # by turn, then by arrival
        self._under_way: Counter[str | None] = Counter()  # by sender

    @contextmanager
    def admit(self, sender: str | None = None) -> Iterator[None]:
        """A sender's second request under way goes behind everyone's first."""
        with self._lock:
            turn = self._under_way[sender] if sender else 0
            self._under_way[sender] += 1
        self.enter(turn)
        token = _inside.set((self, turn))
        try:
            yield
        finally:
            _inside.reset(token)
            self.leave()
            with self._lock:
                self._under_way[sender] -= 1
                if not self._under_way[sender]:
                    del self._under_way[sender]

    @contextmanager
    def occupy(self) -> Iterator[None]:
        """Take a place at once, even if there is none, so that fewer requests run meanwhile."""
        with self._lock:
            self._entered_at[threading.get_ident()] = time.monotonic()
        try:
            yield
        finally:
            self.leave()

    def enter(self, turn: int) -> None:
        with self._lock:
            mine = threading.Condition(self._lock)
            insort(self._line, (turn, mine), key=itemgetter(0))
            while (behind := self._line[0][1] is not mine) or len(self._entered_at) >= PLACES:
                if behind:
                    mine.wait()
                    continue
                oldest, entered_at = next(iter(self._entered_at.items()))
                if (left := entered_at + LONGEST_STAY_SECONDS - time.monotonic()) > 0:
                    mine.wait(left)
                else:
                    del self._entered_at[oldest]
            self._entered_at[threading.get_ident()] = time.monotonic()
            del self._line[0]
            self._call_next()

    def leave(self) -> None:
        with self._lock:
            self._entered_at.pop(threading.get_ident(), None)
            self._call_next()

    def _call_next(self) -> None:
        if self._line:
            self._line[0][1].notify()


@contextmanager
def aside() -> Iterator[None]:
    """Give up this thread's place, if it has one, around a wait that needs no interpreter."""
    if (inside := _inside.get()) is None:
        yield
        return
    turnstile, turn = inside
    turnstile.leave()
    try:
        yield
    finally:
        turnstile.enter(turn)
