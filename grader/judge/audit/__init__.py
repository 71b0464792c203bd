"""Test an exercise itself: right answers must pass, and wrong ones must lose marks and be named."""

from collections.abc import Callable, Iterator

from grader.judge.audit import rightness, strength, teaching
from grader.judge.audit.subject import Subject
from grader.judge.catalog import Catalog
from grader.judge.errors import ContentError
from grader.sandbox.host import Sandbox

_AUDITS: tuple[Callable[[Subject], Iterator[str]], ...] = (
    teaching.prompt_and_prerequisites,
    rightness.reference_against_checker,
    rightness.reference_against_oracle,
    rightness.right_solutions,
    strength.starter,
    strength.constant_answers,
    strength.junk_answers,
    strength.misconceptions,
    strength.mutants,
    teaching.diagnoses,
    teaching.counterexamples,
)


def audit(sandbox: Sandbox, catalog: Catalog, exercise_id: str, seeds: int) -> list[str]:
    """Every defect found, each naming its file. The seeds are fixed, so a run can be repeated."""
    subject = Subject(sandbox, catalog, catalog.exercise(exercise_id), seeds)
    defects: list[str] = []
    for each in _AUDITS:
        try:
            for defect in each(subject):
                defects.append(f"{subject.exercise.folder}/{defect}")
        except ContentError as error:
            defects.append(str(error))
    return list(dict.fromkeys(defects))
