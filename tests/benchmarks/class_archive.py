"""Grade a synthetic Canvas archive of notebooks, with feedback pages and a gradebook.

Each notebook answers four exercises, one answer in three wrongly, and holds embedded images.
Run as `python -m tests.benchmarks.class_archive [STUDENTS...]`.
"""

import base64
import json
import random
import sys
import tempfile
import zipfile
from pathlib import Path

from tests.benchmarks.batch import run_grader

# For each exercise: a right answer, and edits that each make it wrong.
ANSWERS = [
    (
        """def gini(labels):
    if len(labels) == 0:
        return 0.0
    shares = np.unique(labels, return_counts=True)[1] / len(labels)
    return 1 - np.sum(shares ** 2)
""",
        [("1 - np", "np"), (" ** 2", ""), (" / len(labels)", ""), ("return 0.0", "return 1.0")],
    ),
    (
        """def entropy(labels):
    shares = np.unique(labels, return_counts=True)[1] / max(len(labels), 1)
    return -np.sum(shares * np.log2(shares))
""",
        [("log2", "log"), ("log2", "log10"), ("-np", "np"), ("np.log2", "np.lg2")],
    ),
    (
        """def cost(side):
    return len(side) * (1 - np.sum((np.unique(side, return_counts=True)[1] / len(side)) ** 2))

def best_split(X, y):
    best, least = None, np.inf
    for feature in range(X.shape[1]):
        for threshold in np.unique(X[:, feature])[:-1]:
            left = X[:, feature] <= threshold
            if (total := cost(y[left]) + cost(y[~left])) < least:
                best, least = (feature, threshold), total
    return best
""",
        [("len(side) * ", ""), ("X.shape[1]", "1"), ("<= threshold", "< threshold")],
    ),
    (
        """def knn_predict(X_train, y_train, X_query, k):
    votes = []
    for row in X_query:
        nearest = np.argsort(((X_train - row) ** 2).sum(axis=1))[:k]
        votes.append(Counter(y_train[nearest].tolist()).most_common(1)[0][0])
    return votes
""",
        [("[:k]", "[-k:]"), ("[:k]", "[:1]"), ("((X_train - row) ** 2)", "abs(X_train - row)")],
    ),
]
IMPORTS = """%matplotlib inline
from collections import Counter
import matplotlib.pyplot as plt
import numpy as np
"""
IMAGE_BYTES = 30_000


def cell(source, outputs=()):
    return {"cell_type": "code", "metadata": {}, "source": source, "outputs": list(outputs)}


def notebook(number, rng):
    cells = [cell(f"# Student {number}\n{IMPORTS}")]
    for right, mistakes in ANSWERS:
        cells.append(cell(right.replace(*rng.choice(mistakes)) if rng.random() < 1 / 3 else right))
        image = {"image/png": base64.b64encode(rng.randbytes(IMAGE_BYTES)).decode()}
        shown = {"output_type": "display_data", "metadata": {}, "data": image}
        cells.append(cell(f"plt.plot(range({number}))\nplt.show()", [shown]))
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})


def write_class(folder, students):
    rng = random.Random(0)
    rows = ["Student,ID,Section,Homework 1 (9051)", "    Points Possible,,,20.00"]
    with zipfile.ZipFile(folder / "submissions.zip", "w", zipfile.ZIP_DEFLATED, False, 1) as file:
        for number in range(1000, 1000 + students):
            file.writestr(f"synthetic_{number}_7{number}_hw1.ipynb", notebook(number, rng))
            rows.append(f'"Synthetic, {number}",{number},A,')
    (folder / "grades.csv").write_text("\n".join(rows))


def main(sizes):
    for students in sizes:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            write_class(folder, students)
            outputs = ["--html", folder / "pages", "--gradebook", folder / "grades.csv"]
            run = run_grader(folder / "submissions.zip", *outputs)
            assert sum(run.verdicts.values()) == len(ANSWERS) * students, run.verdicts
            assert run.verdicts["passed"] > len(ANSWERS) * students / 2, run.verdicts
            assert len(list(folder.glob("pages/students/*.html"))) == students
        print(
            f"{students:,} students: {run.seconds:.1f} s, {1000 * run.seconds / students:.0f} ms "
            f"each; {run.cpu_seconds:.1f} s of CPU; peak memory {run.peak_mb:.0f} MB in all "
            f"processes; {dict(run.verdicts)}"
        )


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [600])
