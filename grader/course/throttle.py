"""Count recent events in this process's memory, for limits that need not survive a restart."""

import threading
import time
from collections import Counter
from collections.abc import Hashable

from grader.course.errors import TooFast


class Throttle:
    """At most `limit` events for each key in each window."""

    def __init__(self, limit: int, window_seconds: float, message: str) -> None:
        self._limit, self._window_seconds, self._message = limit, window_seconds, message
        self._counts: Counter[Hashable] = Counter()
        self._window_ends = 0.0
        self._lock = threading.Lock()

    def count(self, key: Hashable) -> None:
        """Raises TooFast past the limit."""
        with self._lock:
            if (now := time.monotonic()) > self._window_ends:
                self._counts.clear()
                self._window_ends = now + self._window_seconds
            if self._counts[key] >= self._limit:
                raise TooFast(self._message)
            self._counts[key] += 1
