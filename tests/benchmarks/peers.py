"""Time check50, nbgrader and `grader grade` in one run, on the same cases and cores.

Run as `python -m tests.benchmarks.peers [FILES]`. The peers are installed in an environment of
their own, kept in the temporary folder. Each peer gets all of `gini`'s cases in a single check,
which is its quickest form, and one process on each core. Neither has a sandbox. Every submission
is distinct, every result is verified, and everyone's bytecode is compiled first. The three take
turns over several rounds, so that a shared host's slow spells fall on all of them.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from grader.judge.cases import scored_trials
from grader.judge.catalog import Catalog
from tests.benchmarks.batch import SEED, compile_grader, run_grader, solution

PEERS = ["check50==3.5.0", "nbgrader==0.9.6", f"numpy=={np.__version__}"]
HOME = Path(tempfile.gettempdir()) / f"grader-peers-{os.getuid()}"
CORES = len(os.sched_getaffinity(0))
ROUNDS = 5
COLD_RUNS = 7
CHECK50_FILES = 15 * CORES
NOTEBOOKS = 4 * CORES

CHECK50 = """import check50, check50.py
import numpy as np

@check50.check()
def gini():
    "gini is right"
    gini = check50.py.import_("answer.py").gini
    for labels, expected in {cases}:
        if not abs(gini(np.array(labels)) - expected) <= 1e-4:
            raise check50.Failure("wrong")
"""
NOTEBOOK_TEST = """import numpy as np
for labels, expected in {cases}:
    assert abs(gini(np.array(labels)) - expected) <= 1e-4
"""


def run(program, *arguments, cwd=None):
    environment = os.environ | {"PATH": f"{HOME / 'bin'}:{os.environ['PATH']}"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [HOME / "bin" / program, *arguments]
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def seconds_for(work, items, at_once=CORES):
    start = time.perf_counter()
    with ThreadPoolExecutor(at_once) as pool:
        list(pool.map(work, items))
    return time.perf_counter() - start


def time_check50(scratch, cases):
    """Seconds for one file, and files a second."""
    checks = scratch / "checks"
    checks.mkdir(parents=True)
    (checks / ".cs50.yml").write_text("check50: true\n")
    (checks / "__init__.py").write_text(CHECK50.format(cases=cases))
    folders = [scratch / str(n) for n in range(CHECK50_FILES)]
    for n, folder in enumerate(folders):
        folder.mkdir()
        (folder / "answer.py").write_text(solution(n))

    def check(folder):
        report = json.loads(run("check50", "--dev", checks, "--output", "json", cwd=folder))
        assert [result["passed"] for result in report["results"]] == [True], report

    check(folders[0])
    cold = statistics.median(seconds_for(check, [each]) for each in folders[:COLD_RUNS])
    return cold, len(folders) / seconds_for(check, folders)


def write_notebook(file, answer, test):
    def cell(name, source, **role):
        grading = {"schema_version": 3, "grade_id": name, "locked": False, "task": False} | role
        code = {"cell_type": "code", "execution_count": None, "outputs": [], "source": source}
        return code | {"id": name, "metadata": {"nbgrader": grading}}

    cells = [
        cell("answer", answer, grade=False, solution=True),
        cell("test", test, grade=True, solution=False, points=10),
    ]
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells}
    file.parent.mkdir(parents=True)
    file.write_text(json.dumps(notebook))


def time_nbgrader(scratch, cases):
    """As `time_check50`. Each core has a course of its own, so that no two share a database."""
    test = NOTEBOOK_TEST.format(cases=cases)
    courses = [scratch / str(core) for core in range(CORES)]
    for course in courses:
        write_notebook(course / "source/hw/hw.ipynb", solution(0), test)
        run("nbgrader", "generate_assignment", "hw", cwd=course)
    for n in range(NOTEBOOKS):
        write_notebook(courses[n % CORES] / f"submitted/s{n}/hw/hw.ipynb", solution(n), test)

    def autograde(course, *options):
        run("nbgrader", "autograde", "hw", "--force", *options, cwd=course)

    cold = seconds_for(lambda course: autograde(course, "--student=s0"), courses[:1])
    rate = NOTEBOOKS / seconds_for(autograde, courses)
    for course in courses:
        run("nbgrader", "export", cwd=course)
        rows = (course / "grades.csv").read_text().splitlines()[1:]
        assert [row.endswith(",10.0,10.0") for row in rows] == [True] * (NOTEBOOKS // CORES), rows
    return cold, rate


def time_grader(scratch, files):
    scratch.mkdir()
    for n in range(files):
        (scratch / f"{n}.py").write_text(solution(n))
    alone = [run_grader("-e", "gini", scratch / f"{n}.py") for n in range(COLD_RUNS)]
    batch = run_grader("-e", "gini", scratch)
    assert all(set(each.verdicts) == {"passed"} for each in [*alone, batch])
    return statistics.median(each.seconds for each in alone), files / batch.seconds


def time_all(cases, files):
    with tempfile.TemporaryDirectory() as scratch:
        return {
            "check50": time_check50(Path(scratch, "check50"), cases),
            "grader": time_grader(Path(scratch, "grader"), files),
            "nbgrader": time_nbgrader(Path(scratch, "nbgrader"), cases),
        }


def spread(values, places):
    figures = statistics.median(values), min(values), max(values)
    return "{} ({} to {})".format(*(f"{figure:.{places}f}" for figure in figures))


def main(files):
    if not HOME.exists():
        subprocess.run([sys.executable, "-m", "venv", HOME], check=True)
    run("pip", "install", "--quiet", "--compile", *PEERS)
    compile_grader()
    drawn = scored_trials(Catalog().exercise("gini"), SEED)
    cases = [(t.arguments[0].tolist(), t.expected) for trials in drawn.values() for t in trials]
    rounds = [time_all(cases, files) for _ in range(ROUNDS)]
    print(f"{len(cases)} cases, {CORES} cores; median (least to most) of {ROUNDS} rounds")
    print(f"{'':10}{'one file, cold, ms':>24}{'files a second':>24}{'times check50':>24}")
    for name in rounds[0]:
        colds = [1000 * each[name][0] for each in rounds]
        rates = [each[name][1] for each in rounds]
        ratios = [each[name][1] / each["check50"][1] for each in rounds]
        print(f"{name:10}{spread(colds, 0):>24}{spread(rates, 1):>24}{spread(ratios, 1):>24}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
