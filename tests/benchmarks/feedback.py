"""For each exercise, the time to grade a right answer, and to grade and explain wrong ones.

"Judge" is this process's own CPU time; "wall" includes the student's code and the sandbox.
Wrong answers are those in tests/exercises/wrong. Give exercise ids to time only those.
"""

import sys
import time
from statistics import median

from grader.judge.catalog import Catalog
from grader.sandbox.host import Sandbox
from tests.judging import WRONG_SOLUTIONS, judged


def warm_ms(sandbox, exercise, source):
    """The medians of three runs after a first: the judge's CPU time, and wall time."""
    judged(sandbox, exercise, source)
    runs = []
    for _ in range(3):
        cpu, wall = time.process_time(), time.perf_counter()
        judged(sandbox, exercise, source)
        runs.append((time.process_time() - cpu, time.perf_counter() - wall))
    return [1000 * median(column) for column in zip(*runs, strict=True)]


def main():
    catalog = Catalog()
    print(f"{'ms':24}{'right':>14}{'wrong, median':>16}{'wrong, worst':>16}")
    print(f"{'':22}" + f"{'judge':>9}{'wall':>7}" * 3)
    with Sandbox() as sandbox:
        for exercise in (
            map(catalog.exercise, sys.argv[1:]) if sys.argv[1:] else catalog.exercises()
        ):
            right = warm_ms(sandbox, exercise, exercise.solutions["reference.py"])
            files = [file for file in WRONG_SOLUTIONS if file.parent.name == exercise.id]
            wrong = [warm_ms(sandbox, exercise, file.read_text()) for file in files]
            columns = list(zip(*wrong, strict=True))
            pairs = [right, map(median, columns), map(max, columns)]
            print(f"{exercise.id:22}" + "".join(f"{a:9.1f}{b:7.1f}" for a, b in pairs))


if __name__ == "__main__":
    main()
