"""Time `grader grade` on one right `gini` file, cold, and on a folder of distinct ones.

Run as `python -m tests.benchmarks.batch [FILES]`. Start-up is included in every figure.
"""

import compileall
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import grader
from grader import bundled

GRADER = Path(sys.executable).with_name("grader")
SEED = "benchmark"
COLD_RUNS = 15
SOLUTIONS = [
    """import numpy as np

def gini(labels):
    if len(labels) == 0:
        return 0.0
    _, counts_{n} = np.unique(labels, return_counts=True)
    return 1 - np.sum((counts_{n} / len(labels)) ** 2)
""",
    """from collections import Counter

def gini(labels):
    size_{n} = len(labels)
    return sum(c / size_{n} * (1 - c / size_{n}) for c in Counter(labels).values())
""",
]


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float
    verdicts: Counter


def memory_mb(pid):
    """Of a process and its descendants, with each shared page counted once."""
    total = 0
    with suppress(OSError):  # it has ended, or is a confined child and may not be examined
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        total += sum(map(memory_mb, children))
        lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
        total += sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024
    return total


def cpu_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_grader(*arguments):
    command = [GRADER, "grade", "--format", "jsonl", "--seed", SEED, *arguments]
    samples, ended = [0], threading.Event()

    def watch():
        while not ended.wait(0.5):
            samples.append(memory_mb(process.pid))

    cpu, start = cpu_of_children(), time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    threading.Thread(target=watch).start()
    records, said = process.communicate()
    seconds = time.perf_counter() - start
    ended.set()
    assert process.returncode == 0, said
    verdicts = Counter(json.loads(line)["verdict"] for line in records.splitlines())
    return Run(seconds, cpu_of_children() - cpu, max(samples), verdicts)


def solution(n):
    return SOLUTIONS[n % len(SOLUTIONS)].format(n=n)


def compile_grader():
    for folder in (Path(grader.__file__).parent, bundled.EXERCISES):  # as installing does
        compileall.compile_dir(folder, quiet=2)


def main(files):
    compile_grader()
    cores = len(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as scratch:
        for n in range(files):
            Path(scratch, f"{n}.py").write_text(solution(n))
        cold = [run_grader("-e", "gini", Path(scratch, "0.py")).seconds for _ in range(COLD_RUNS)]
        run = run_grader("-e", "gini", scratch)
    assert run.verdicts == {"passed": files}, run.verdicts
    print(f"one file, cold: median {statistics.median(cold):.3f} s, best {min(cold):.3f} s")
    print(
        f"{files:,} files on {cores} cores: {run.seconds:.2f} s, or "
        f"{1000 * run.seconds * cores / files:.1f} ms each per core; "
        f"{1000 * run.cpu_seconds / files:.1f} ms of CPU each; peak memory {run.peak_mb:.0f} MB"
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
