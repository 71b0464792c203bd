"""A class's statistics, for the offline report and the dashboard alike.

Pure functions, each one pass over plain records. Give one record per student and exercise: the
grading that counts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from grader.judge.results import CheckResult, Diagnosis, Feedback, Grading, Outcome, Verdict

BANDS = (*(f"{tens}–{tens + 9}%" for tens in range(0, 100, 10)), "100%")
_RIGHT = (Outcome.PASSED, Outcome.HELD)
_NO_ATTEMPT = (Verdict.MISSING, Verdict.UNREADABLE)


class Record(Struct, frozen=True):
    exercise: str
    score: float
    max_score: float
    verdict: Verdict
    checks: tuple[CheckResult, ...] = ()
    diagnoses: tuple[Diagnosis, ...] = ()


class Distribution(Struct, frozen=True):
    students: int
    mean: float  # of full marks, from 0 to 1
    median: float
    counts: tuple[int, ...]  # one for each of BANDS


class Misconception(Struct, frozen=True):
    exercise: str
    id: str
    message: str  # what one of the students was told
    students: int


class PassRate(Struct, frozen=True):
    name: str
    title: str
    passed: int
    students: int  # those whose code the check was run on

    @property
    def share(self) -> float:
        return self.passed / self.students if self.students else 0


class ExerciseSummary(Struct, frozen=True):
    exercise: str
    attempted: int
    passed: int
    undiagnosed: int  # attempts that fail, and that no misconception explains
    scores: Distribution  # of the attempts
    checks: tuple[PassRate, ...]


def record_of(grading: Grading, feedback: Feedback | None = None) -> Record:
    scored = (grading.exercise, grading.score, grading.max_score, grading.verdict, grading.checks)
    return Record(*scored, feedback.diagnoses if feedback else ())


def score_distribution(scores: Iterable[tuple[float, float]]) -> Distribution:
    """From each student's score, and what it is out of."""
    shares: list[float] = []
    bands: Counter[int] = Counter()
    for (score, most), students in Counter(scores).items():  # a class has few distinct scores
        if most:
            shares += [score / most] * students
            # Rounded first, since 0.7 may be held as a shade less.
            bands[min(max(int(round(10 * score / most, 6)), 0), 10)] += students
    if not shares:
        return Distribution(0, 0, 0, (0,) * len(BANDS))
    shares.sort()
    middle = len(shares) // 2
    return Distribution(
        students=len(shares),
        mean=sum(shares) / len(shares),
        median=(shares[middle] + shares[~middle]) / 2,
        counts=tuple(bands[band] for band in range(len(BANDS))),
    )


def ranked_misconceptions(records: Iterable[Record]) -> list[Misconception]:
    """The one that affects most students comes first."""
    messages: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for record in records:
        for diagnosis in record.diagnoses:
            messages[record.exercise, diagnosis.id].append(diagnosis.message)
    found = [Misconception(*key, min(said), len(said)) for key, said in messages.items()]
    return sorted(found, key=lambda each: (-each.students, each.exercise, each.id))


def pass_rates(records: Iterable[Record]) -> tuple[PassRate, ...]:
    """For the records of one exercise, in the order of its checks."""
    titles: dict[str, str] = {}
    run: Counter[str] = Counter()
    passed: Counter[str] = Counter()
    for checks, students in Counter(record.checks for record in records).items():
        for check in checks:
            titles[check.name] = check.title
            run[check.name] += students * (check.outcome is not Outcome.NOT_RUN)
            passed[check.name] += students * (check.outcome in _RIGHT)
    return tuple(PassRate(name, title, passed[name], run[name]) for name, title in titles.items())


def exercise_summaries(records: Iterable[Record]) -> list[ExerciseSummary]:
    """In the order in which the exercises first appear."""
    by_exercise: defaultdict[str, list[Record]] = defaultdict(list)
    for record in records:
        by_exercise[record.exercise].append(record)
    return [_summary(exercise, its) for exercise, its in by_exercise.items()]


def _summary(exercise: str, records: list[Record]) -> ExerciseSummary:
    attempts = [record for record in records if record.verdict not in _NO_ATTEMPT]
    failing = [record for record in attempts if record.verdict is not Verdict.PASSED]
    return ExerciseSummary(
        exercise=exercise,
        attempted=len(attempts),
        passed=len(attempts) - len(failing),
        undiagnosed=sum(not record.diagnoses for record in failing),
        scores=score_distribution((record.score, record.max_score) for record in attempts),
        checks=pass_rates(attempts),
    )
