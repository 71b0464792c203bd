"""One installation: its data folder, database, content and sandbox."""

import os
import secrets
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from sqlalchemy import select
from sqlalchemy.orm import sessionmaker

from grader.course.database import migrate, open_engine
from grader.judge.catalog import Catalog
from grader.sandbox.host import Sandbox


def default_folder() -> Path:
    home = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    return Path(os.environ.get("GRADER_DATA") or home / "grader")


class Service:
    """Creates what is missing and applies migrations. Safe to share between threads.

    Functions in this package take a session from `session()`, called `db`, and leave the commit to
    their caller unless they say otherwise.
    """

    def __init__(self, folder: Path | None = None, own_folders: Sequence[Path] = ()) -> None:
        self.folder = (folder or default_folder()).resolve()
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.secret_key = _secret_key(self.folder / "secret-key")
        self.catalog = Catalog(own_folders)
        self.sandbox = Sandbox()
        database = self.folder / "grader.sqlite3"
        if not database.exists():
            database.touch(0o600)
        self.engine = open_engine(database)
        self.session = sessionmaker(self.engine, expire_on_commit=False)
        migrate(self.engine)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def check_health(self) -> None:
        """Raises if the database or the sandbox is out of order."""
        with self.session() as db:
            db.execute(select(1))
        self.sandbox.server()

    def close(self) -> None:
        """Call before a fork too: connections and fork servers come back when next needed."""
        self.sandbox.close()
        self.engine.dispose()


def _secret_key(file: Path) -> str:
    if not file.exists():
        # Linked into place, so that a crash or a second process never finds half a key.
        with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_hex(32))
            draft.flush()
            os.fsync(draft.fileno())
            file.hardlink_to(draft.name)
    return file.read_text().strip()
