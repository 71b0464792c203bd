"""What a running service lets the backup and restore commands know of it."""

import fcntl
import json
import os
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from grader.course.errors import Refused
from grader.course.service import Service

OWN_FOLDERS_FILE = "exercise-folders.json"


def announce(service: Service, holder: object) -> None:
    """The data folder is in use for as long as `holder` lives, here or in a forked process."""
    descriptor = os.open(service.folder, os.O_RDONLY)
    weakref.finalize(holder, os.close, descriptor)
    fcntl.flock(descriptor, fcntl.LOCK_SH)
    note_own_folders(service.folder, service.catalog.own_folders)


def note_own_folders(folder: Path, own_folders: Sequence[Path]) -> None:
    (folder / OWN_FOLDERS_FILE).write_text(json.dumps([str(each) for each in own_folders]))


def own_folders_of(folder: Path) -> list[Path]:
    """Those that were last served, so that a backup needs no reminding of them."""
    file = folder / OWN_FOLDERS_FILE
    return [Path(each) for each in json.loads(file.read_text())] if file.exists() else []


@contextmanager
def not_serving(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Refused(f"A service is running on {folder}. Stop it first.") from None
        yield
    finally:
        os.close(descriptor)
