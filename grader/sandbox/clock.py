"""Measure a child's time from outside, leaving out its waits for a core."""

import resource
import time
from pathlib import Path

from grader.sandbox.errors import SandboxError

TICK_SECONDS = 0.02


class ChildClock:
    """CPU time from the kernel, and sleep by sampling the child's state once a tick.

    A child that is waiting for a core is runnable, not asleep, so a busy host costs it nothing.
    """

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._clock_id = (~pid << 3) | 2  # what clock_getcpuclockid(3) returns
        self.restart()

    def restart(self) -> None:
        self._cpu_at_start = self._cpu_at_tick = self._total_cpu()
        self._ticked_at = time.monotonic()
        self.slept_seconds = 0.0

    @property
    def cpu_seconds(self) -> float:
        return self._total_cpu() - self._cpu_at_start

    def tick(self) -> bool:
        """Take a sample if one is due, and say whether it was."""
        now = time.monotonic()
        if now - self._ticked_at < TICK_SECONDS:
            return False
        cpu = self._total_cpu()
        state = process_state(self._pid)
        # Where /proc hides the child, all that is known is whether it has run.
        if state == "S" or (state is None and cpu - self._cpu_at_tick < TICK_SECONDS / 20):
            # One tick at most: if this thread was held up, the child may have been waiting for it.
            self.slept_seconds += TICK_SECONDS
        self._ticked_at, self._cpu_at_tick = now, cpu
        return True

    def _total_cpu(self) -> float:
        try:
            return time.clock_gettime(self._clock_id)
        except OSError as error:
            raise SandboxError("A child vanished during a job.") from error


def process_state(pid: int) -> str | None:
    """The kernel's letter for the process's state, or None where /proc hides it."""
    fields = _stat(pid)
    return fields[0] if fields else None


def resident_kb(pid: int) -> int:
    fields = _stat(pid)
    return int(fields[21]) * resource.getpagesize() // 1024 if fields else 0


def _stat(pid: int) -> list[str]:
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return []
