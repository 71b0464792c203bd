"""A student's way through the course, as that student may see it."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.orm import Session

from grader.course.marks import Mark, Marks
from grader.course.models.assignments import Assignment
from grader.course.models.people import Enrolment
from grader.judge.catalog import Catalog
from grader.judge.exercise import Exercise


@dataclass(frozen=True)
class Step:
    exercise: Exercise
    mark: Mark
    is_open: bool

    @property
    def done(self) -> bool:
        return (self.mark.fraction or 0) >= 1


@dataclass(frozen=True)
class AssignmentProgress:
    assignment: Assignment
    marks: list[Mark]  # one for each item

    @property
    def points(self) -> float:
        return sum(mark.points or 0 for mark in self.marks)

    @property
    def max_points(self) -> float:
        return sum(mark.terms.item.weight for mark in self.marks if mark.terms.item)


class Progress:
    def __init__(self, db: Session, catalog: Catalog, viewer: Enrolment, now: datetime) -> None:
        marks = Marks(db, viewer.course, [viewer.id])
        self._now = now
        self.steps: list[Step] = []
        self.units: dict[str, list[Step]] = {}
        for exercise in catalog.exercises():
            mark = marks.of(viewer.id, exercise.id).seen_by(viewer, now)
            if mark.terms.offered or viewer.is_staff:
                self.steps.append(Step(exercise, mark, mark.terms.open_to(viewer, now)))
                self.units.setdefault(exercise.manifest.unit, []).append(self.steps[-1])
        by_assignment: dict[Assignment, list[Mark]] = {}
        for item in marks.policy.items.values():
            mark = marks.of_item(viewer.id, item).seen_by(viewer, now)
            by_assignment.setdefault(item.assignment, []).append(mark)
        self.assignments = [AssignmentProgress(*each) for each in by_assignment.items()]

    @property
    def next_step(self) -> Step | None:
        """The first that could still earn something, with assigned work before practice."""
        useful = [step for step in self.steps if self._worth_trying(step)]
        return min(useful, key=lambda step: step.mark.terms.item is None, default=None)

    def _worth_trying(self, step: Step) -> bool:
        mark = step.mark
        if not step.is_open or mark.attempts_left == 0 or mark.overridden:
            return False
        if mark.withheld and mark.attempts:
            return False
        return (mark.terms.credit(mark.terms.days_late(self._now)) or 0) > (mark.fraction or 0)
