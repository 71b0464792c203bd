"""What the commands for gradebooks and backups share."""

from collections.abc import Iterator
from contextlib import contextmanager

from grader.cli.app import Refusal
from grader.cli.running import refusing_bad_settings


@contextmanager
def refusing() -> Iterator[None]:
    from sqlite3 import DatabaseError

    from grader.course.errors import NotFound, Refused

    try:
        with refusing_bad_settings():
            yield
    except (Refused, NotFound, OSError, DatabaseError) as error:
        raise Refusal(str(error)) from error
