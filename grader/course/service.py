"""One installation: its data folder, database, content and sandbox."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from sqlalchemy import select
from sqlalchemy.orm import sessionmaker

from grader.course.database import (
    BadSetting,
    for_redoable_work,
    is_up_to_date,
    migrate,
    open_engine,
    open_postgres,
)
from grader.judge.catalog import Catalog
from grader.report.seed import data_home
from grader.sandbox.errors import SandboxError
from grader.sandbox.host import Sandbox
from grader.secret_files import secret_in

SQLITE_FILE = "grader.sqlite3"
MOVED_FILE = "moved-to-postgresql.sqlite3"


def default_folder() -> Path:
    return Path(os.environ.get("GRADER_DATA") or data_home())


class Service:
    """Creates what is missing and applies migrations. Safe to share between threads.

    Functions in this package take a session from `session()`, called `db`, and leave the commit to
    their caller unless they say otherwise.
    """

    def __init__(
        self,
        folder: Path | None = None,
        own_folders: Sequence[Path] = (),
        *,
        database_url: str | None = None,
        may_upgrade: bool = True,
    ) -> None:
        """With no folder, this is the installation that the environment names.

        Raises BadSetting.
        """
        if folder is None:
            folder = default_folder()
            database_url = database_url or os.environ.get("GRADER_DATABASE_URL")
        self.folder = folder.resolve()
        moved = (self.folder / MOVED_FILE).exists() and not (self.folder / SQLITE_FILE).exists()
        if moved and not database_url:
            raise BadSetting("This installation has moved to PostgreSQL. Set GRADER_DATABASE_URL.")
        try:
            self.secret_key = secret_in(self.folder / "secret-key", 32)
            file = None if database_url else _sqlite_file(self.folder)
        except OSError as error:
            message = f"The data folder cannot be used: {error}. Set GRADER_DATA."
            raise BadSetting(message) from error
        self.catalog = Catalog(own_folders)
        self.sandbox = Sandbox()
        self.engine = open_engine(file) if file else open_postgres(database_url or "")
        self.where = str(self.folder) if file else f"PostgreSQL's {self.engine.url.database}"
        self.session = sessionmaker(self.engine, expire_on_commit=False)
        self.job_session = sessionmaker(for_redoable_work(self.engine), expire_on_commit=False)
        if may_upgrade:
            migrate(self.engine)
        elif not is_up_to_date(self.engine):
            raise BadSetting("The database is not ready for this release. Start `grader serve`.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def check_health(self) -> None:
        """Raises if the database or the sandbox is out of order."""
        with self.session() as db:
            db.execute(select(1))
        self.sandbox.server()

    def warm_up(self) -> None:
        """Start the fork server ahead of the first job. If it dies, that job starts another."""
        with suppress(SandboxError):
            self.sandbox.server()

    def close(self) -> None:
        """Call before a fork too: connections and fork servers come back when next needed."""
        self.sandbox.close()
        self.engine.dispose()


def _sqlite_file(folder: Path) -> Path:
    file = folder / SQLITE_FILE
    if not file.exists():
        file.touch(0o600)
    return file
