"""Connect to the database, and bring its tables up to date.

On SQLite a transaction begins at its first write, so reads see what others have committed, as on
PostgreSQL. Code that checks before it writes must first lock a row by updating it.

Building a statement costs more than running it, so those that every submission needs are built
once, as constants.
"""

from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, Engine, MetaData, create_engine, event

from grader import bundled
from grader.course.discovery import modules_in
from grader.course.models.base import Base

BUSY_SECONDS = 15


def all_tables() -> MetaData:
    modules_in("grader.course.models")
    return Base.metadata


def open_engine(file: Path) -> Engine:
    all_tables()
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": "IMMEDIATE"},
        pool_size=16,
        max_overflow=-1,
        pool_use_lifo=True,
        hide_parameters=True,  # they hold students' work, which has no place in a log
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def migrate(engine: Engine) -> None:
    """All or nothing."""
    with engine.connect() as connection:
        # SQLite alters a table by copying it, and dropping the old one must not cascade.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        command.upgrade(alembic_config(connection), "heads")
        connection.commit()
    engine.dispose()


def alembic_config(connection: object) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(bundled.MIGRATIONS).replace("%", "%%"))
    return config
