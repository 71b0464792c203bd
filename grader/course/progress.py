"""A student's way through the course, as that student may see it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy.orm import Session

from grader.course.marks import Mark, Marks
from grader.course.models.assignments import Assignment, Kind
from grader.course.models.people import Enrolment
from grader.course.practice import Practice
from grader.judge.catalog import Catalog, is_shipped
from grader.judge.exercise import Exercise
from grader.quiz.quiz import Quiz


@dataclass(frozen=True)
class Step:
    kind: Kind
    content: Exercise | Quiz
    mark: Mark
    is_open: bool

    @property
    def done(self) -> bool:
        """Whatever a late penalty took, which no further attempt could win back."""
        most = self.mark.terms.credit(self.mark.days_late) if self.mark.days_late else 1
        return (self.mark.fraction or 0) >= (most or 1)


@dataclass(frozen=True)
class ExerciseStep(Step):
    exercise: Exercise
    builds_on: list[Step] = field(default_factory=list)  # those that the student can see


@dataclass(frozen=True)
class AssignmentProgress:
    assignment: Assignment
    marks: list[Mark]  # one for each item
    steps: list[Step]

    @property
    def points(self) -> float:
        return sum(mark.points or 0 for mark in self.marks)

    @property
    def max_points(self) -> float:
        return sum(mark.terms.item.weight for mark in self.marks if mark.terms.item)


class Progress:
    """`steps` holds the exercises; `path` and `units` hold the quizzes too, in teaching order."""

    def __init__(
        self,
        db: Session,
        catalog: Catalog,
        viewer: Enrolment,
        now: datetime,
        quizzes: Sequence[Quiz] = (),
    ) -> None:
        marks = Marks(db, viewer.course, [viewer.id])
        practice = Practice(db, viewer, now)
        self._now = now

        def standing(content: Exercise | Quiz, kind: Kind) -> tuple[Mark, bool]:
            mark = marks.of(viewer.id, content.id, kind).seen_by(viewer, now)
            shipped = is_shipped(content.folder)
            mark.terms = practice.narrow(mark.terms, (kind, content.id), shipped=shipped)
            return mark, mark.terms.open_to(viewer, now)

        everything: list[Step] = [
            *(
                ExerciseStep(Kind.EXERCISE, each, *standing(each, Kind.EXERCISE), each)
                for each in catalog.exercises()
            ),
            *(Step(Kind.QUIZ, each, *standing(each, Kind.QUIZ)) for each in quizzes),
        ]
        self.path = [step for step in everything if step.mark.terms.offered or viewer.is_staff]
        self.path.sort(key=lambda step: step.content.manifest.order)
        self.steps = [step for step in self.path if isinstance(step, ExerciseStep)]
        self.units: dict[str, list[Step]] = {}
        for step in self.path:
            self.units.setdefault(step.content.manifest.unit, []).append(step)
        by_key = {(step.kind, step.content.id): step for step in self.path}
        for step in self.steps:
            keys = [(Kind.EXERCISE, each) for each in step.exercise.manifest.builds_on]
            step.builds_on.extend(by_key[key] for key in keys if key in by_key)
        assignments: dict[Assignment, AssignmentProgress] = {}
        for key, item in marks.policy.items.items():
            its = assignments.setdefault(
                item.assignment, AssignmentProgress(item.assignment, [], [])
            )
            its.marks.append(marks.of_item(viewer.id, item).seen_by(viewer, now))
            its.steps.extend([by_key[key]] if key in by_key else [])
        self.assignments = list(assignments.values())

    @property
    def own_unassigned(self) -> list[Step]:
        """The instructor's own content that only staff can see yet."""
        unassigned = (step for step in self.path if not step.mark.terms.item)
        return [step for step in unassigned if not is_shipped(step.content.folder)]

    @property
    def next_step(self) -> Step | None:
        """The first that could earn something: assigned work as it falls due, then practice."""
        assigned = [step for each in self.assignments for step in each.steps]
        return next(filter(self._worth_trying, [*assigned, *self.path]), None)

    def _worth_trying(self, step: Step) -> bool:
        mark = step.mark
        if not step.is_open or mark.attempts_left == 0 or mark.overridden:
            return False
        if mark.withheld and mark.attempts:
            return False
        return (mark.terms.credit(mark.terms.days_late(self._now)) or 0) > (mark.fraction or 0)
