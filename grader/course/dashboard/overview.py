"""The class on all its exercises and quizzes at once."""

from collections import Counter, defaultdict
from functools import cache, cached_property
from typing import NamedTuple

from sqlalchemy import Executable, func, null, select, union_all

from grader.course.attempts import quizzes
from grader.course.dashboard.mistakes import Attempt, Mistake, ranked_mistakes
from grader.course.dashboard.scope import Content, Scope
from grader.course.dashboard.standings import standings, with_feedback
from grader.course.models.assignments import Kind
from grader.course.models.submissions import StoredFeedback
from grader.report.statistics import Distribution, score_distribution

STUCK_AFTER_ATTEMPTS = 3


class Summary(NamedTuple):
    content: Content
    scores: Distribution
    stuck: int
    unexplained: int


class Overview:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._unsolved: list[Attempt] = []
        self._scores: defaultdict[str, list[tuple[float, int]]] = defaultdict(list)
        exercises = scope.exercises
        for row in scope.db.connection().execute(_unsolved_and_solved(scope)).all():
            enrolment_id, exercise_id, count, best, _, _ = row
            if enrolment_id is None:
                self._scores[exercise_id] += [(1, 1)] * count
            elif exercise_id in exercises:
                self._scores[exercise_id].append((best, 1))
                self._unsolved.append(Attempt._make(row))

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return ranked_mistakes(self._scope.exercises, self._unsolved)

    @cached_property
    def stuck(self) -> dict[int, list[Attempt]]:
        """By enrolment, with whoever has spent the most attempts in vain first."""

        @cache
        def enough(exercise_id: str) -> int:
            limit = self._scope.policy.terms(None, exercise_id).attempt_limit
            return min(limit or STUCK_AFTER_ATTEMPTS, STUCK_AFTER_ATTEMPTS)

        found: defaultdict[int, list[Attempt]] = defaultdict(list)
        spent: Counter[int] = Counter()
        for each in self._unsolved:
            if each.attempts >= enough(each.exercise_id):
                found[each.enrolment_id].append(each)
                spent[each.enrolment_id] += each.attempts
        return {student: found[student] for student, _ in spent.most_common()}

    @cached_property
    def summaries(self) -> list[Summary]:
        scores = {Kind.EXERCISE: self._scores, Kind.QUIZ: self._quiz_scores()}
        stuck = Counter(each.exercise_id for its in self.stuck.values() for each in its)
        unexplained = Counter(a.exercise_id for a in self._unsolved if a.diagnosis_ids == "")
        return [
            Summary(
                each,
                score_distribution(scores[each.kind][each.id]),
                stuck[each.id] if each.kind is Kind.EXERCISE else 0,
                unexplained[each.id] if each.kind is Kind.EXERCISE else 0,
            )
            for each in self._scope.contents
        ]

    def _quiz_scores(self) -> defaultdict[str, list[tuple[float, int]]]:
        scope, each = self._scope, quizzes.ATTEMPTS.subquery().c
        query = (
            select(each.content_id, func.max(each.fraction))
            .where(each.course_id == scope.course.id, each.enrolment_id.in_(scope.student_ids))
            .where(each.fraction.is_not(None))
            .group_by(each.enrolment_id, each.content_id)
        )
        scores = defaultdict(list)
        for quiz_id, best in scope.db.connection().execute(query).all():
            scores[quiz_id].append((best, 1))
        return scores


def _unsolved_and_solved(scope: Scope) -> Executable:
    """An `Attempt` for all that is unsolved, and a row per exercise that counts its solvers."""
    everyone = standings(scope).cte()
    # Feedback is found far quicker in stored order. Without the offset, the sort is dropped.
    unsolved = select(everyone).where(everyone.c.best < 1).order_by(everyone.c.latest).offset(0)
    each = unsolved.subquery()
    diagnosed = with_feedback(select(each), each.c.latest).add_columns(StoredFeedback.diagnosis_ids)
    solved = select(null(), everyone.c.exercise_id, func.count(), null(), null(), null())
    return union_all(diagnosed, solved.where(everyone.c.best >= 1).group_by(everyone.c.exercise_id))
