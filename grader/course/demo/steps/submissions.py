"""Twelve days of work. Each distinct answer is really graded, once, and its result is shared."""

from datetime import timedelta
from functools import partial
from typing import NamedTuple

from sqlalchemy import delete

from grader.course import gradings
from grader.course.demo.answers import odd_answers, right_answer, wrong_answers
from grader.course.demo.build import Demo
from grader.course.models.jobs import Job
from grader.course.models.people import Enrolment
from grader.course.models.submissions import Submission
from grader.course.terms import Policy
from grader.judge.feedback import explain
from grader.judge.grading import grade
from grader.judge.results import Feedback, Grading, Verdict

ORDER = 30


class _Plan(NamedTuple):
    started: float  # the share of the class
    solving: float  # the share of those
    busiest_days_ago: float


_PLANS = {
    "gini": _Plan(0.92, 0.6, 9),
    "entropy": _Plan(0.87, 0.5, 5),
    "misclassification-error": _Plan(0.45, 0.8, 6),
    "best-split": _Plan(0.65, 0.5, 2),
    "distances": _Plan(0.3, 0.7, 3),
    "knn-vote": _Plan(0.5, 0.6, 1),
}
# Which wrong answer each of those who do not solve an exercise is left with, by its rank.
_LAST_MISTAKES = (0, 1, 0, 2, 0, 1, 0, 0, 3, 0, 1, 0)
_DAYS = 12
_ABSENTEES = 2


def add(demo: Demo) -> None:
    desk = _Desk(demo)
    rng, visitor, classmates = demo.rng, demo.students[0], demo.students[1:]
    desk.hand_in(visitor, "gini", [wrong_answers("gini")[0], right_answer("gini")])
    desk.hand_in(visitor, "entropy", wrong_answers("entropy")[:1])
    for exercise_id, plan in _PLANS.items():
        wrong, odd = wrong_answers(exercise_id), odd_answers(exercise_id)
        score = partial(desk.score, exercise_id)
        starters = rng.sample(classmates[:-_ABSENTEES], int(plan.started * len(classmates)))
        endings = [right_answer(exercise_id)] * int(plan.solving * len(starters))
        solvers = len(endings)
        endings += odd + odd[:1]
        endings += [wrong[rank % len(wrong)] for rank in _LAST_MISTAKES]
        for place, (student, last) in enumerate(zip(starters, endings, strict=False)):
            earlier = [each for each in wrong if each != last and score(each) <= score(last)]
            slips = rng.choice([0, 0, 1, 2] if place < solvers else [0, 1, 1, 2, 3])
            desk.hand_in(
                student, exercise_id, [*rng.sample(earlier, min(slips, len(earlier))), last]
            )


class _Desk:
    def __init__(self, demo: Demo) -> None:
        self._demo = demo
        self._policy = Policy(demo.db, demo.course)
        self._results: dict[tuple[str, str], tuple[Grading, Feedback]] = {}

    def hand_in(self, student: Enrolment, exercise_id: str, answers: list[str]) -> None:
        demo, db = self._demo, self._demo.db
        exercise = demo.service.catalog.exercise(exercise_id)
        busiest = _PLANS[exercise_id].busiest_days_ago
        days_ago = demo.rng.triangular(max(busiest - 5, 0.1), min(busiest + 4, _DAYS), busiest)
        moment = demo.now - timedelta(days=days_ago)
        for answer in answers:
            submission = Submission(
                course_id=demo.course.id,
                enrolment_id=student.id,
                exercise_id=exercise_id,
                item_id=self._policy.terms(student.id, exercise_id).item_id,
                received_at=moment,
                sources={"solution.py": answer},
            )
            db.add(submission)
            db.flush()
            grading, feedback = self._result(exercise_id, answer)
            stored = gradings.append(db, submission.id, grading, exercise.version)
            gradings.make_current(db, stored)
            if grading.verdict is not Verdict.PASSED:
                gradings.attach_feedback(db, stored.id, feedback)
                db.execute(delete(Job).filter_by(submission_id=submission.id))
            student.last_submitted_at = max(moment, student.last_submitted_at or moment)
            moment += timedelta(minutes=demo.rng.uniform(3, 40))

    def score(self, exercise_id: str, answer: str) -> float:
        return self._result(exercise_id, answer)[0].score

    def _result(self, exercise_id: str, answer: str) -> tuple[Grading, Feedback]:
        service, sources, key = self._demo.service, {"solution.py": answer}, (exercise_id, answer)
        if key not in self._results:
            exercise = service.catalog.exercise(exercise_id)
            grading = grade(service.sandbox, exercise, sources, self._demo.course.seed)
            self._results[key] = grading, explain(service.sandbox, exercise, sources, grading)
        return self._results[key]
