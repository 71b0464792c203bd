"""A student's mistake, and an author's."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class Wrong(Exception):
    """Raised by a checker to reject an answer. The message is for the student."""


class ContentError(Exception):
    """An exercise is broken. The message names the file, and the field or line."""


class UnknownId(LookupError):
    """The message suggests the nearest id."""


@contextmanager
def blaming(file: Path, what: str) -> Iterator[None]:
    """Turn a failure in an author's code into a ContentError, so that it never becomes a mark."""
    try:
        yield
    except ContentError:
        raise
    except Exception as error:
        steps = traceback.extract_tb(error.__traceback__)
        own = [step for step in steps if Path(step.filename).is_relative_to(file.parent.parent)]
        place = f"{own[-1].filename}, line {own[-1].lineno}" if own else file
        raise ContentError(f"{place}: {what} raised {type(error).__name__}: {error}") from error
