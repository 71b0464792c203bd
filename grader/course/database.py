"""Connect to the database, and bring its tables up to date.

On SQLite a transaction begins at its first write, so reads see what others have committed, as on
PostgreSQL. Code that checks before it writes must first lock a row by updating it.

Building a statement costs more than running it, so those that every submission needs are built
once, as constants.
"""

import sqlite3
import threading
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


class _Connection(sqlite3.Connection):
    """Queues for its process's turn to write.

    SQLite's own waiting is to sleep and try again, which leaves the lock idle and starves some
    writers when there are many. This way it has one contender for each process.
    """

    _turn: "threading.Lock | None" = None

    def await_turn(self, turn: threading.Lock) -> None:
        if self._turn is None:
            if not turn.acquire(timeout=BUSY_SECONDS):
                raise sqlite3.OperationalError("database is locked")
            self._turn = turn

    def commit(self) -> None:
        super().commit()
        self._end_turn()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._end_turn()

    def close(self) -> None:
        super().close()
        self._end_turn()

    def _end_turn(self) -> None:
        if turn := self._turn:
            self._turn = None
            turn.release()


def open_engine(file: Path) -> Engine:
    all_tables()
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        connect_args={
            "timeout": BUSY_SECONDS,
            "isolation_level": "IMMEDIATE",
            "factory": _Connection,
        },
        pool_size=24,
        max_overflow=-1,
        pool_use_lifo=True,
        hide_parameters=True,  # they hold students' work, which has no place in a log
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")

    turn = threading.Lock()

    def before_statement(cursor: Any, statement: str, *_: object) -> None:
        if statement.startswith(("INSERT", "UPDATE", "DELETE")):
            cursor.connection.await_turn(turn)

    event.listen(engine, "do_execute", before_statement)
    event.listen(engine, "do_executemany", before_statement)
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
