"""Bring a backup back. It is unpacked, checked and upgraded aside before anything is replaced."""

import os
import secrets
import shutil
import sqlite3
import tempfile
import zlib
from contextlib import closing
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

import msgspec
from sqlalchemy import text

from grader.course.backup import DATA, FORMAT, MANIFEST, REPLACED_PREFIX, SCRATCH_PREFIX, Manifest
from grader.course.backup.postgres import load_postgres, postgres_has_data
from grader.course.backup.serving import not_serving, note_own_folders
from grader.course.database import migrate, open_engine
from grader.course.errors import Refused
from grader.course.models.base import utc_now
from grader.course.service import SQLITE_FILE

_MAX_MANIFEST_BYTES = 32 << 20
# Those who signed up after the backup was made still hold cookies, with ids that it has not used.
_SKIP_USER_IDS = text("UPDATE sqlite_sequence SET seq = seq + :gap WHERE name = 'users'")
_DAMAGE = (
    *(BadZipFile, EOFError, KeyError, RuntimeError, UnicodeError, zlib.error),
    *(msgspec.DecodeError, sqlite3.DatabaseError),
)


class Restored(NamedTuple):
    created_at: datetime
    own_folders: list[Path]
    replaced: Path | None  # a data folder that holds what was there before


def restore(
    backup: Path, folder: Path, *, replace: bool = False, database_url: str | None = None
) -> Restored:
    """Raises Refused or BadSetting, and has then changed nothing."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with not_serving(folder):
        in_postgres = bool(database_url and postgres_has_data(database_url))
        if (in_postgres or _has_data(folder / SQLITE_FILE)) and not replace:
            raise Refused(
                "This installation already holds data. Add --replace to put the backup in its "
                "place, or set GRADER_DATA to an empty folder."
            )
        with tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=folder) as scratch:
            staged = Path(scratch)
            manifest = _unpack_and_check(backup, staged)
            own_folders = [folder / each for each in manifest.exercise_folders]
            note_own_folders(staged, own_folders)
            # The backup itself may lie in the folder, and stays where it is.
            old = [
                each
                for each in folder.iterdir()
                if (staged / each.name).exists() or each.name.startswith(SQLITE_FILE)
            ]
            aside = None
            if old or in_postgres:
                prefix = f"{REPLACED_PREFIX}{utc_now():%Y%m%d-%H%M%S}-"
                aside = Path(tempfile.mkdtemp(prefix=prefix, dir=folder))
            if database_url:
                kept = aside / "from-postgres.sqlite3" if aside and in_postgres else None
                load_postgres(database_url, staged / SQLITE_FILE, keep_old_in=kept)
                (staged / SQLITE_FILE).unlink()
            for each in old:
                each.rename(Path(aside or folder, each.name))
            # The database comes last, so that half a restore never passes for a whole one.
            for each in sorted(staged.iterdir(), key=lambda each: each.name == SQLITE_FILE):
                each.rename(folder / each.name)
    return Restored(manifest.created_at, own_folders, aside)


def _has_data(database: Path) -> bool:
    """A service that was started once and never used has none."""
    if not database.exists():
        return False
    try:
        with closing(sqlite3.connect(database)) as connection:
            either = "SELECT 1 FROM users UNION ALL SELECT 1 FROM courses"
            return connection.execute(either).fetchone() is not None
    except sqlite3.DatabaseError:
        return True


def _unpack_and_check(backup: Path, staged: Path) -> Manifest:
    try:
        with ZipFile(backup) as archive:
            manifest = _unpack(archive, staged)
        with closing(sqlite3.connect(staged / SQLITE_FILE)) as connection:
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            connection.execute("SELECT 1 FROM alembic_version, courses")
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict)
    except _DAMAGE as error:
        raise Refused(f"{backup} is damaged, or is not a backup of grader: {error}.") from error
    engine = open_engine(staged / SQLITE_FILE)
    try:
        migrate(engine)
        with engine.begin() as connection:
            connection.execute(_SKIP_USER_IDS, {"gap": 10_000 + secrets.randbelow(200_000)})
    finally:
        engine.dispose()
    return manifest


def _unpack(archive: ZipFile, staged: Path) -> Manifest:
    """Each file is checked against its checksum as it is read. None is made a link."""
    with archive.open(MANIFEST) as stream:
        data = stream.read(_MAX_MANIFEST_BYTES)
    if msgspec.json.decode(data, type=dict)["format"] != FORMAT:
        raise Refused("This backup was made by a later release of grader. Install that.")
    manifest = msgspec.json.decode(data, type=Manifest)
    if missing := {SQLITE_FILE, "secret-key"} - set(manifest.files):
        raise BadZipFile(f"it lacks {min(missing)}")
    if sum(each.file_size for each in archive.infolist()) > shutil.disk_usage(staged).free:
        raise Refused(f"There is not enough room in {staged.parent} to unpack this backup.")
    for name in manifest.exercise_folders:
        _within(staged, name).mkdir(parents=True, exist_ok=True)
    for name in manifest.files:
        file = _within(staged, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(0o600)
        with archive.open(DATA + name) as source, file.open("wb") as copy:
            shutil.copyfileobj(source, copy, 1 << 20)
            copy.flush()
            os.fsync(copy.fileno())
    return manifest


def _within(staged: Path, name: str) -> Path:
    path = PurePosixPath(name)
    if path.is_absolute() or not path.parts or ".." in path.parts or "\0" in name:
        raise BadZipFile(f"it names {name!r}, which is outside a data folder")
    return staged / path
