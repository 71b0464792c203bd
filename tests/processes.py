"""Watch processes that a test started."""

import time
from contextlib import suppress
from pathlib import Path

from grader.sandbox.clock import process_state


def children_of(pid):
    found = []
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(file.read_text().rpartition(")")[2].split()[1]) == pid:
                found.append(int(file.parent.name))
    return found


def is_gone(pid):
    return process_state(pid) in (None, "Z")


def eventually(condition):
    """Its first true value. The deadline only keeps a failing test from hanging."""
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value
