"""A week of work, handed in and graded like any other."""

from datetime import timedelta

from grader.course import queue
from grader.course.demo.answers import wrong_answers
from grader.course.demo.build import Demo
from grader.course.models.people import Enrolment
from grader.course.submissions import submit

ORDER = 30

_SHARE_STARTED = {"gini": 0.95, "entropy": 0.9, "best-split": 0.65, "knn-vote": 0.5}
_SHARE_SOLVING = 0.72


def add(demo: Demo) -> None:
    visitor, *classmates = demo.students
    _hand_in(demo, visitor, "entropy", wrong_answers("entropy")[:1])
    for exercise_id, started in _SHARE_STARTED.items():
        wrong = wrong_answers(exercise_id)
        right = list(demo.service.catalog.exercise(exercise_id).solutions.values())
        commonest_first = [1 / rank for rank in range(1, len(wrong) + 1)]
        for student in demo.rng.sample(classmates, round(started * len(classmates))):
            solves = demo.rng.random() < _SHARE_SOLVING
            slips = demo.rng.randint(0, 1) if solves else demo.rng.randint(1, 3)
            answers = demo.rng.choices(wrong, commonest_first, k=slips)
            _hand_in(demo, student, exercise_id, answers + [demo.rng.choice(right)] * solves)
    demo.work_through(queue.SCORES)


def _hand_in(demo: Demo, student: Enrolment, exercise_id: str, answers: list[str]) -> None:
    exercise = demo.service.catalog.exercise(exercise_id)
    moment = demo.now - timedelta(hours=demo.rng.triangular(3, 168, 24))
    for answer in answers:
        submit(demo.db, student, exercise, {"solution.py": answer}, now=moment)
        moment += timedelta(minutes=demo.rng.uniform(3, 40))
