"""Split long work, to keep each transaction and each query's list of ids short."""

import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from sqlalchemy.orm import Session

from grader.course.locks import lock
from grader.course.models.people import Course
from grader.course.turnstile import aside

_PAUSE_SECONDS = 0.03

_Each = TypeVar("_Each")


def batches(everything: Iterable[_Each], size: int) -> Iterator[list[_Each]]:
    rest = iter(everything)
    while batch := list(islice(rest, size)):
        yield batch


def committed_batches(
    db: Session, course: Course, everything: Iterable[_Each], size: int
) -> Iterator[list[_Each]]:
    """Each is done under the course's lock. Submissions get their turn to write in between."""
    for batch in batches(everything, size):
        lock(db, course)
        yield batch
        db.commit()
        with aside():
            time.sleep(_PAUSE_SECONDS)
