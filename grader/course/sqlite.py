"""Connect to a SQLite file, whose one write lock many threads and processes must share.

SQLite's own waiting is to sleep ever longer and try again, which leaves the lock idle and starves
some writers when there are many. Here a process's threads queue for a turn, and the one whose turn
it is tries at short intervals.
"""

import sqlite3
import threading
import time
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event

_TRY_MILLISECONDS = 8


class _Turn:
    """A process's writers give up when their line stands still, not when it is long."""

    def __init__(self, busy_seconds: float) -> None:
        self.busy_seconds = busy_seconds
        self.moved_at = 0.0
        self._lock = threading.Lock()

    def seconds_left(self, since: float) -> float:
        if (left := max(since, self.moved_at) + self.busy_seconds - time.monotonic()) <= 0:
            raise sqlite3.OperationalError("database is locked")
        return left

    def take(self, since: float) -> None:
        while not self._lock.acquire(timeout=self.seconds_left(since)):
            pass

    def give_back(self) -> None:
        self._lock.release()


class _Connection(sqlite3.Connection):
    _turn: _Turn | None = None

    def begin_writing(self, turn: _Turn, *, redoable: bool) -> None:
        if self.in_transaction or self._turn:
            return
        since = time.monotonic()
        turn.take(since)
        self._turn = turn
        self._set(_TRY_MILLISECONDS, "NORMAL" if redoable else "FULL")
        try:
            while not self._took_lock():
                turn.seconds_left(since)
        except sqlite3.Error:
            self._end_turn()
            raise
        turn.moved_at = time.monotonic()

    def commit(self) -> None:
        super().commit()
        self._end_turn()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._end_turn()

    def close(self) -> None:
        if self._turn:
            self.rollback()
        super().close()

    def _took_lock(self) -> bool:
        try:
            self.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_BUSY_RECOVERY):
                raise
        return self.in_transaction

    def _end_turn(self) -> None:
        if turn := self._turn:
            self._turn = None
            turn.give_back()
            self._set(int(turn.busy_seconds * 1000), "FULL")

    def _set(self, busy_milliseconds: int, synchronous: str) -> None:
        self.execute(f"PRAGMA busy_timeout = {busy_milliseconds}")
        self.execute(f"PRAGMA synchronous = {synchronous}")


def connect(file: Path, busy_seconds: float) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        connect_args={
            "timeout": busy_seconds,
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

    turn = _Turn(busy_seconds)

    def before_statement(cursor: Any, statement: str, _: object, context: Any) -> None:
        if statement.startswith(("INSERT", "UPDATE", "DELETE")):
            redoable = context.execution_options.get("redoable", False)
            cursor.connection.begin_writing(turn, redoable=redoable)

    event.listen(engine, "do_execute", before_statement)
    event.listen(engine, "do_executemany", before_statement)
    return engine
