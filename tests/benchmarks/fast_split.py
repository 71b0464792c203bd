"""How far sort-and-sweep is under `fast-split`'s limit, and quadratic solutions over it.

Run as `python -m tests.benchmarks.fast_split`. Each solution runs in the sandbox on the cases of
the large check. A quadratic one does the same work for every threshold, so it is timed on a
sample of them and scaled up; `--full` runs them all, which takes minutes.
"""

import statistics
import sys
import time

from grader.judge.cases import scored_trials
from grader.judge.catalog import Catalog
from grader.judge.grading import grade
from grader.sandbox.host import Sandbox

SEED = "benchmark"
RUNS = 3
SAMPLED_THRESHOLDS = 2048
WANTED_MARGIN = 5

COUNTERS = """
from collections import Counter

def gini(counts, size):
    return 1 - sum((count / size) ** 2 for count in counts.values())

def fast_split(X, y):
    best, least, n = None, 2, len(y)
    for feature in range(X.shape[1]):
        rows = sorted(zip(X[:, feature].tolist(), y.tolist()))
        left, right = Counter(), Counter(y.tolist())
        for size, (value, label) in enumerate(rows[:-1], 1):
            left[label] += 1
            right[label] -= 1
            if value < rows[size][0]:
                cost = (size * gini(left, size) + (n - size) * gini(right, n - size)) / n
                if cost < least:
                    best, least = (feature, value), cost
    return best
"""

# All but the counting is vectorised, so that each way of counting is seen at its best.
_QUADRATIC = """
import numpy as np

def left_counts(column, classes, thresholds):
    count = classes.max() + 1
    by_class = [column[classes == each] for each in range(count)]
    one_hot = (classes == np.arange(count)[:, None]).astype(np.float32)
    chunks = [thresholds[at : at + 8, None] for at in range(0, len(thresholds), 8)]
    return np.array({counting}, dtype=float)

def fast_split(X, y):
    best, most, classes = None, 0, np.unique(y, return_inverse=True)[1]
    for feature, column in enumerate(X.T):
        thresholds = np.unique(column)[:-1][::{step}]
        if len(thresholds):
            left = left_counts(column.copy(), classes, thresholds)
            purity = sum((s**2).sum(1) / s.sum(1) for s in (left, np.bincount(classes) - left))
            if purity.max() > most:
                best, most = (feature, thresholds[purity.argmax()]), purity.max()
    return best
"""
COUNTING = {
    "mask and bincount": "[np.bincount(classes, column <= t, count) for t in thresholds]",
    "chunked broadcasting": (
        "np.hstack([[(each <= chunk).sum(1) for each in by_class] for chunk in chunks]).T"
    ),
    "matrix product": "[one_hot @ (column <= t).astype(np.float32) for t in thresholds]",
    "count_nonzero by class": (
        "[[np.count_nonzero(each <= t) for each in by_class] for t in thresholds]"
    ),
}


def quadratic(name, step=1):
    return _QUADRATIC.format(counting=COUNTING[name], step=step)


def cpu_seconds(sandbox, exercise, source, trials):
    limits = exercise.limits._replace(cpu_seconds=1000)
    with sandbox.session({"answer.py": source}, exercise.function, limits, ()) as session:
        session.load()
        before = session.cpu_seconds
        replies = session.call([trial.packed for trial in trials])
        if fault := replies[-1].fault:
            raise RuntimeError(fault)
        return session.cpu_seconds - before


def quadratic_seconds(sandbox, exercise, name, trials):
    if "--full" in sys.argv:
        return cpu_seconds(sandbox, exercise, quadratic(name), trials)
    rows = max(len(trial.arguments[1]) for trial in trials)
    step = rows // SAMPLED_THRESHOLDS
    setup, sampled = (
        min(cpu_seconds(sandbox, exercise, quadratic(name, each), trials) for _ in range(RUNS))
        for each in (rows, step)
    )
    return setup + (sampled - setup) * step


def judge_ms(sandbox, exercise):
    before = time.process_time()
    grading = grade(sandbox, exercise, {"answer.py": exercise.solutions["reference.py"]}, SEED)
    if grading.score != grading.max_score:
        raise RuntimeError(grading)
    return 1000 * (time.process_time() - before)


def report(name, seconds, margin, side):
    short = "" if margin >= WANTED_MARGIN else f"  (short of {WANTED_MARGIN})"
    print(f"{name:<36}{seconds:7.2f} s {margin:6.1f} times {side}{short}")


def main():
    exercise = Catalog().exercise("fast-split")
    limit = max(check.cpu_seconds or 0 for check in exercise.checks)
    with Sandbox() as sandbox:
        cold, *warm = (judge_ms(sandbox, exercise) for _ in range(1 + RUNS))
        print(f"The judge's own work: {cold:.0f} ms cold, {statistics.median(warm):.0f} ms warm")
        print(f"The limit: {limit:g} s of CPU time")
        trials = scored_trials(exercise, SEED)["large-tables"]
        sweep = statistics.median(
            cpu_seconds(sandbox, exercise, COUNTERS, trials) for _ in range(RUNS)
        )
        report("sort and sweep, with Counters", sweep, limit / sweep, "under")
        for name in COUNTING:
            seconds = quadratic_seconds(sandbox, exercise, name, trials)
            report(f"quadratic, {name}", seconds, seconds / limit, "over")


if __name__ == "__main__":
    main()
