"""Connect to the database, and bring its tables up to date.

On SQLite a transaction begins at its first write, so reads see what others have committed, as on
PostgreSQL. Code that checks before it writes must first lock a row by updating it.

Building a statement costs more than running it, so those that every submission needs are built
once, as constants.
"""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Engine, MetaData, func, make_url, select
from sqlalchemy.exc import ArgumentError, DatabaseError

from grader import bundled
from grader.course import sqlite
from grader.course.discovery import modules_in
from grader.course.models.base import Base

BUSY_SECONDS = 15
_MIGRATION_LOCK = int.from_bytes(b"grader")


class BadSetting(OSError):
    """The installation cannot start as it is set up. The message names the way out."""


def all_tables() -> MetaData:
    modules_in("grader.course.models")
    return Base.metadata


def open_engine(file: Path) -> Engine:
    all_tables()
    return sqlite.connect(file, BUSY_SECONDS)


def for_redoable_work(engine: Engine) -> Engine:
    """On SQLite, its commits do not hold the write lock until the disk has them.

    A power cut may undo the last of them, each as a whole. For a claim or a grading, that only
    brings back the job.
    """
    return engine.execution_options(redoable=True)


def open_postgres(address: str) -> Engine:
    """Raises BadSetting, whose message never repeats the address: it may hold a password."""
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgresql", "postgres"):
        raise BadSetting("A database's address looks like postgresql://USER:PASSWORD@HOST/NAME.")
    try:
        from grader.course.postgres import connect
    except ImportError as error:
        raise BadSetting("PostgreSQL needs grader's extra `postgres`. Install it.") from error
    all_tables()
    return connect(url, BUSY_SECONDS)


def migrate(engine: Engine) -> None:
    """All or nothing, and one process at a time. A database that is up to date is only read."""
    if is_up_to_date(engine):
        return
    with engine.connect() as connection:
        if engine.dialect.name == "sqlite":
            # SQLite alters a table by copying it, and dropping the old one must not cascade.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        command.upgrade(alembic_config(connection), "heads")
        connection.commit()
    engine.dispose()


def is_up_to_date(engine: Engine) -> bool:
    """Raises BadSetting if the database cannot be reached, or is a later release's."""
    try:
        with engine.connect() as connection:
            applied = set(MigrationContext.configure(connection).get_current_heads())
    except DatabaseError as error:
        raise BadSetting(f"The database cannot be used: {error.orig}") from error
    scripts = ScriptDirectory.from_config(alembic_config(None))
    if applied - {each.revision for each in scripts.walk_revisions()}:
        raise BadSetting("The database was upgraded by a later release of grader. Install that.")
    return applied == set(scripts.get_heads())


def alembic_config(connection: object) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(bundled.MIGRATIONS).replace("%", "%%"))
    return config
