"""The class on all its exercises and quizzes at once."""

from collections import Counter, defaultdict
from functools import cache, cached_property
from typing import NamedTuple

from sqlalchemy import case, func, select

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
        self._best: defaultdict[str, list[float]] = defaultdict(list)
        each = standings(scope, scope.exercises).subquery().c
        query = select(each.enrolment_id, each.exercise_id, each.attempts, each.best, each.shown)
        query = with_feedback(query, case((each.best < 1, each.shown)))
        for row in scope.db.connection().execute(query.add_columns(StoredFeedback.diagnosis_ids)):
            self._best[row[1]].append(row[3])
            if row[3] < 1:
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
        best = {Kind.EXERCISE: self._best, Kind.QUIZ: self._best_in_quizzes()}
        stuck = Counter(each.exercise_id for its in self.stuck.values() for each in its)
        unexplained = Counter(a.exercise_id for a in self._unsolved if a.diagnosis_ids == "")
        return [
            Summary(
                each,
                score_distribution((share, 1) for share in best[each.kind][each.id]),
                stuck[each.id] if each.kind is Kind.EXERCISE else 0,
                unexplained[each.id] if each.kind is Kind.EXERCISE else 0,
            )
            for each in self._scope.contents
        ]

    def _best_in_quizzes(self) -> defaultdict[str, list[float]]:
        scope, each = self._scope, quizzes.ATTEMPTS.subquery().c
        query = (
            select(each.content_id, func.max(each.fraction))
            .where(each.course_id == scope.course.id, each.enrolment_id.in_(scope.student_ids))
            .where(each.fraction.is_not(None))
            .group_by(each.enrolment_id, each.content_id)
        )
        best: defaultdict[str, list[float]] = defaultdict(list)
        for quiz_id, fraction in scope.db.connection().execute(query):
            best[quiz_id].append(fraction)
        return best
