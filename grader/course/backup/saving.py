"""Write a backup. The service can go on serving meanwhile."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from fnmatch import fnmatch
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from grader.course.backup import (
    DATA,
    FORMAT,
    MANIFEST,
    REPLACED_PREFIX,
    RESTORED_EXERCISES,
    SCRATCH_PREFIX,
    Manifest,
)
from grader.course.backup.postgres import dump_postgres
from grader.course.backup.serving import OWN_FOLDERS_FILE, own_folders_of
from grader.course.errors import Refused
from grader.course.models.base import utc_now
from grader.course.service import MOVED_FILE, SQLITE_FILE, Service

_NEVER = (f"{SCRATCH_PREFIX}*", "__pycache__", ".git", ".venv")
_NOT_OF_DATA = (f"{SQLITE_FILE}*", f"{MOVED_FILE}*", f"{REPLACED_PREFIX}*", OWN_FOLDERS_FILE)


def default_name() -> str:
    return f"grader-backup-{utc_now():%Y%m%d-%H%M%S}.zip"


def save_backup(
    target: Path, folder: Path, own_folders: Sequence[Path], database_url: str | None = None
) -> None:
    """The target appears whole or not at all, and only its owner can read it."""
    if target.exists() and not _is_backup(target):
        raise Refused(f"{target} exists, and is not an earlier backup. Choose another name.")
    with tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=target.parent) as scratch:
        draft = Path(scratch, target.name)
        draft.touch(0o600)
        with draft.open("wb") as stream:
            _write(stream, folder, own_folders, database_url, leaving_out=target)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)


def nameless_backup(service: Service) -> IO[bytes]:
    """An open file, which is gone once it is closed."""
    url = service.engine.url
    in_postgres = url.get_backend_name() != "sqlite"
    database_url = url.render_as_string(hide_password=False) if in_postgres else None
    with ExitStack() as on_failure:
        stream = on_failure.enter_context(tempfile.TemporaryFile(dir=service.folder))
        _write(stream, service.folder, own_folders_of(service.folder), database_url)
        on_failure.pop_all()
    return stream


def _write(
    stream: IO[bytes],
    folder: Path,
    own_folders: Sequence[Path],
    database_url: str | None = None,
    leaving_out: Path | None = None,
) -> None:
    if not (folder / "secret-key").exists() or not (
        database_url or (folder / SQLITE_FILE).exists()
    ):
        raise Refused(f"There is no installation in {folder}. Set GRADER_DATA to its folder.")
    seen = {folder.resolve(), *(each.resolve() for each in [*own_folders, leaving_out] if each)}
    files = {
        str(file.relative_to(folder)): file for file in _files(folder, seen, _NEVER + _NOT_OF_DATA)
    }
    places = []
    for number, own in enumerate(own_folders, 1):
        if not own.is_dir():
            raise Refused(f"The exercises in {own} are gone. Name their folder with --exercises.")
        places.append(place := f"{RESTORED_EXERCISES}/{number}")
        files = {name: file for name, file in files.items() if not name.startswith(f"{place}/")}
        files |= {f"{place}/{file.relative_to(own)}": file for file in _files(own, seen, _NEVER)}
    with (
        tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=folder) as scratch,
        ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
    ):
        manifest = Manifest(FORMAT, utc_now(), [*files, SQLITE_FILE], places)
        files[SQLITE_FILE] = Path(scratch, SQLITE_FILE)
        if database_url:
            dump_postgres(database_url, files[SQLITE_FILE])
        else:
            _snapshot(folder / SQLITE_FILE, files[SQLITE_FILE])
        archive.writestr(MANIFEST, msgspec.json.encode(manifest))
        for name, file in files.items():
            archive.write(file, DATA + name)


def _snapshot(database: Path, copy: Path) -> None:
    """One moment's rows, read beside the writers, and none of the file's unused space."""
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("VACUUM INTO ?", [str(copy)])


def _files(folder: Path, seen: set[Path], patterns: tuple[str, ...]) -> Iterator[Path]:
    """Links are followed, since what they point to may not be there after a restore."""
    for entry in sorted(folder.iterdir()):
        if entry.resolve() in seen or any(fnmatch(entry.name, each) for each in patterns):
            continue
        if entry.is_dir():
            yield from _files(entry, seen | {entry.resolve()}, _NEVER)
        # A backup that held earlier ones would bring back what has been erased since.
        elif entry.is_file() and not _is_backup(entry):
            yield entry


def _is_backup(file: Path) -> bool:
    try:
        with ZipFile(file) as archive:
            return MANIFEST in archive.namelist()
    except (OSError, BadZipFile):
        return False
