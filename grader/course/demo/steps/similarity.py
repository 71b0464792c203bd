"""A synthetic case of copying: one answer, and the same with other names, comments and layout."""

from datetime import timedelta

from grader.course import queue
from grader.course.demo.build import Demo
from grader.course.marks import Marks
from grader.course.similarity.checking import claim, run_check
from grader.course.submissions import submit

ORDER = 90

_ORIGINAL = """import numpy as np


def purity(tally):
    return (tally**2).sum() / tally.sum()


def best_split(X, y):
    classes, codes = np.unique(y, return_inverse=True)
    best, best_score = None, -1
    for feature in range(X.shape[1]):
        order = X[:, feature].argsort(kind="stable")
        values = X[order, feature]
        below = np.zeros(len(classes))
        above = np.bincount(codes).astype(float)
        for i, row in enumerate(order[:-1]):
            below[codes[row]] += 1
            above[codes[row]] -= 1
            if values[i + 1] > values[i]:
                score = purity(below) + purity(above)
                if score > best_score:
                    best, best_score = (feature, values[i]), score
    return best
"""
_COPY = '''import numpy


def best_split(data, target):
    """My own sweep over each column."""
    kinds, idx = numpy.unique(target, return_inverse=True)
    answer = None
    top = -1

    for col in range(data.shape[1]):
        # sort the rows first
        ranks = data[:, col].argsort(kind='stable')
        hi = numpy.bincount(idx).astype(float)
        lo = numpy.zeros(len(kinds))
        xs = data[ranks, col]
        for n, r in enumerate(ranks[:-1]):
            lo[idx[r]] = lo[idx[r]] + 1
            hi[idx[r]] = hi[idx[r]] - 1
            if xs[n] < xs[n + 1]:
                s = helper(lo) + helper(hi)
                if top < s:
                    answer, top = (col, xs[n]), s
    return answer


def helper(c):
    return (c ** 2).sum() / c.sum()
'''


def add(demo: Demo) -> None:
    exercise = demo.service.catalog.exercise("best-split")
    marks = Marks(demo.db, demo.course, content_ids=[exercise.id])
    idle = [
        student
        for student in demo.students[1:]
        if student.last_submitted_at and not marks.of(student.id, exercise.id).attempts
    ]
    for student, code, hours_ago in zip(idle, [_ORIGINAL, _COPY], [27, 5], strict=False):
        moment = demo.now - timedelta(hours=hours_ago)
        submit(demo.db, student, exercise, {"solution.py": code}, now=moment)
    demo.work_through(queue.SCORES)
    claim(demo.db, demo.course)
    run_check(demo.service, demo.course)
