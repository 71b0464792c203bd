"""Record which exercises the service has, so that no worker grades with different ones."""

from importlib.metadata import version

from sqlalchemy import delete, insert, select, text
from sqlalchemy.orm import Session

from grader.course.models.jobs import ServedExercise
from grader.judge.catalog import Catalog


def load_stamps(catalog: Catalog) -> dict[str, str]:
    """By exercise id. Raises ContentError.

    It reads every exercise now, so that a later edit cannot put one version's hash on another's
    checks.
    """
    stamps, release = {}, version("grader")
    for exercise in catalog.exercises():
        _ = exercise.checks, exercise.reference
        stamps[exercise.id] = f"{exercise.id} {exercise.version} {release}"
    return stamps


def publish(db: Session, stamps: dict[str, str]) -> None:
    if db.get_bind().dialect.name == "postgresql":  # several hosts may start at once
        db.execute(text(f"LOCK TABLE {ServedExercise.__tablename__} IN EXCLUSIVE MODE"))
    db.execute(delete(ServedExercise))
    rows = [{"exercise_id": name, "stamp": stamp} for name, stamp in stamps.items()]
    db.execute(insert(ServedExercise), rows)


def differing(db: Session, stamps: dict[str, str]) -> list[str]:
    """The ids of the service's exercises that are not among these."""
    others = select(ServedExercise.exercise_id).where(ServedExercise.stamp.not_in(stamps.values()))
    return sorted(db.scalars(others))
