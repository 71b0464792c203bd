"""The class on one exercise."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import msgspec
from sqlalchemy import Executable, case, func, select

from grader.course.dashboard.clusters import Behaviour, Clusterer
from grader.course.dashboard.mistakes import Attempt, ranked_mistakes
from grader.course.dashboard.scope import Scope
from grader.course.dashboard.standings import standings, with_feedback
from grader.course.models.submissions import StoredFeedback, StoredGrading, Submission
from grader.judge.exercise import Exercise
from grader.judge.results import CheckResult, Feedback, Grading, Verdict
from grader.report import statistics

_SAMPLE_LINES, _SAMPLE_CHARS = 80, 6000


class _Checks(msgspec.Struct):
    """The one part of a stored grading that is needed from every student."""

    checks: msgspec.Raw


class _Unexplained(NamedTuple):
    attempt: Attempt
    behaviour: Behaviour | None  # None if no probe showed anything
    outcome: tuple[Verdict, str]  # with the checks that failed


class Cluster(NamedTuple):
    attempts: list[Attempt]  # the most typical first
    behaviours: int  # how many differ, if only a little; 0 if it is grouped by failed checks


class Sample(NamedTuple):
    sources: dict[str, str]
    cut_short: bool
    grading: Grading
    feedback: Feedback


class ExerciseReport:
    def __init__(self, scope: Scope, exercise: Exercise) -> None:
        self._scope, self.exercise = scope, exercise
        solution = func.max(case((Submission.fraction >= 1, Submission.id))).label("solution")
        each = standings(scope, exercise.id).add_columns(solution).subquery().c
        shown = func.coalesce(each.solution, each.latest)
        query = select(each.enrolment_id, each.exercise_id, each.attempts, each.best, shown)
        graded: Executable = with_feedback(query, shown).add_columns(
            StoredFeedback.diagnosis_ids,
            case((StoredFeedback.diagnosis_ids == "", StoredFeedback.behaviour_json)),
            StoredGrading.exercise_version,
            StoredGrading.verdict,
            StoredGrading.failed_checks,
            StoredGrading.result_json,
        )
        decode = msgspec.json.Decoder(_Checks).decode
        checks = cache(msgspec.json.Decoder(tuple[CheckResult, ...]).decode)
        records, unsolved = [], []
        self._unexplained: list[_Unexplained] = []
        for row in scope.db.connection().execute(graded).all():
            attempt, (tokens, version, verdict, failed, result) = Attempt._make(row[:6]), row[6:]
            its_checks = checks(bytes(decode(result).checks))
            records.append(statistics.Record(exercise.id, attempt.best, 1, verdict, its_checks))
            if attempt.best < 1:
                unsolved.append(attempt)
                if tokens:
                    behaviour = Behaviour.read(version, tokens)
                    self._unexplained.append(_Unexplained(attempt, behaviour, (verdict, failed)))
        self.scores = statistics.score_distribution((each.score, 1) for each in records)
        self.checks = statistics.pass_rates(records)
        self.mistakes = ranked_mistakes({exercise.id: exercise}, unsolved)
        self.awaiting_feedback = sum(each.diagnosis_ids is None for each in unsolved)

    def clusters(self, clusterer: Clusterer) -> tuple[list[Cluster], bool]:
        """Wrong answers that no misconception explains, the largest cluster first, and whether
        similar ones are still being merged."""
        alike: defaultdict[object, list[Attempt]] = defaultdict(list)
        for each in self._unexplained:
            alike[each.behaviour or each.outcome].append(each.attempt)
        commonest = sorted(alike, key=lambda key: -len(alike[key]))
        labels, merging = clusterer.labels(
            (self._scope.course.id, self._scope.section, self.exercise.id),
            [key for key in commonest if isinstance(key, Behaviour)],
        )
        members: defaultdict[object, list[object]] = defaultdict(list)
        for key in commonest:
            members[labels.get(key, key) if isinstance(key, Behaviour) else key].append(key)
        found = [
            Cluster(
                [attempt for key in keys for attempt in alike[key]],
                sum(isinstance(key, Behaviour) for key in keys),
            )
            for keys in members.values()
        ]
        return sorted(found, key=lambda each: -len(each.attempts)), merging

    def samples(self, clusters: Sequence[Cluster]) -> list[Sample]:
        ids = [each.attempts[0].submission_id for each in clusters]
        query = select(Submission.id, Submission.sources, StoredGrading).select_from(Submission)
        query = with_feedback(query, Submission.id).where(Submission.id.in_(ids))
        found = {}
        for submission_id, sources, stored in self._scope.db.execute(query):
            excerpt = _excerpt(sources, self.exercise.function)
            feedback = stored.feedback.result if stored.feedback else Feedback()
            found[submission_id] = Sample(excerpt, excerpt != sources, stored.result, feedback)
        return [found[each] for each in ids]


def _excerpt(sources: dict[str, str], function: str) -> dict[str, str]:
    """The start of the file that seems to define the function."""
    likeliest = sorted(sources, key=lambda name: f"def {function}" not in sources[name])[:1]
    return {
        name: "".join(sources[name][:_SAMPLE_CHARS].splitlines(keepends=True)[:_SAMPLE_LINES])
        for name in likeliest
    }
