"""A batch that is interrupted leaves nothing running, and one that is injured loses no mark."""

import json
import os
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.cli.grade_runs import GINI, GRADE, write

FILES = 60
SLOW_GINI = f"import time\n{GINI}".replace("    return", "    time.sleep(0.0002)\n    return")


def children(pid):
    with suppress(OSError):
        return [int(each) for each in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
    return []


def descendants(pid):
    return [each for child in children(pid) for each in (child, *descendants(child))]


def running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


@pytest.fixture
def batch(tmp_path):
    """Under way, with its first record printed."""
    write(tmp_path, {f"s{n:02}.py": SLOW_GINI for n in range(FILES)})
    command = [*GRADE, "-e", "gini", "--jobs", "2", "--format", "jsonl", tmp_path]
    pipe = subprocess.PIPE
    # A shell's background job, as a test run may be, would pass on that it ignores Ctrl+C.
    command = ["env", "--default-signal=INT", *command]
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, start_new_session=True) as process:
        process.stdout.peek()
        yield process
        process.kill()


@pytest.mark.parametrize(
    "stop",
    [
        pytest.param(lambda batch: os.killpg(batch.pid, signal.SIGINT), id="ctrl-c"),
        pytest.param(lambda batch: batch.stdout.close(), id="closed pipe"),
        pytest.param(lambda batch: batch.terminate(), id="terminated"),
        pytest.param(lambda batch: batch.kill(), id="killed"),
    ],
)
def test_no_process_is_left_behind(batch, stop):
    started = descendants(batch.pid)
    assert len(started) >= 3
    stop(batch)
    assert batch.wait(60) != 0
    for _ in range(3000):
        if not any(map(running, started)):
            break
        time.sleep(0.01)
    assert not any(map(running, started))
    assert b"Traceback" not in batch.stderr.read()


@pytest.mark.parametrize("victim", ["workers", "fork servers"])
def test_a_killed_process_lowers_no_mark(batch, victim):
    pids = children(batch.pid)
    if victim == "fork servers":
        pids = [server for worker in pids for server in children(worker)]
    assert pids
    for pid in pids:
        os.kill(pid, signal.SIGKILL)
    verdicts = [json.loads(line)["verdict"] for line in batch.stdout]
    assert verdicts == ["passed"] * FILES
    assert batch.wait() == 0
