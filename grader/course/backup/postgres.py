"""Copy a PostgreSQL database to the SQLite file of a backup, and back."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, Table, inspect, select, text
from sqlalchemy.exc import DatabaseError

from grader.course.database import all_tables, is_up_to_date, migrate, open_engine, open_postgres
from grader.course.errors import Refused
from grader.course.to_postgres import copy_table

_ROWS_AT_ONCE = 500
_LAST_ID = text("SELECT pg_sequence_last_value(pg_get_serial_sequence(:name, :key)::regclass)")
_KEEP_LAST_ID = text("INSERT INTO sqlite_sequence VALUES (:name, :last)")
_OTHER_CLIENTS = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
    "AND pid <> pg_backend_pid() AND usename = current_user AND client_port IS NOT NULL"
)


def dump_postgres(url: str, file: Path) -> None:
    with _opened(open_postgres(url)) as source:
        if not is_up_to_date(source):
            raise Refused("The database is not this release's. Back it up with the one it is from.")
        _dump(source, file)


def postgres_has_data(url: str) -> bool:
    """Raises Refused if it is in use, as by a service on another host, or is not ours."""
    with _opened(open_postgres(url)) as target:
        is_up_to_date(target)  # for its message, if the server cannot be reached
        with target.connect() as connection:
            if connection.scalar(_OTHER_CLIENTS):
                raise Refused("The database is in use. Stop the service and its workers first.")
            names = set(inspect(connection).get_table_names())
            if names and "alembic_version" not in names:
                raise Refused(f"That database is not grader's: see its table {min(names)}.")
            return any(
                connection.scalar(text(f"SELECT 1 FROM {name} LIMIT 1"))
                for name in names & {"users", "courses"}
            )


def load_postgres(url: str, file: Path, keep_old_in: Path | None) -> None:
    """Replace every row, in one transaction."""
    tables = all_tables().sorted_tables
    with _opened(open_postgres(url)) as target, _opened(open_engine(file)) as source:
        migrate(target)
        if keep_old_in:
            _dump(target, keep_old_in)
        with source.connect() as reader, target.begin() as writer:
            writer.execute(text(f"TRUNCATE {', '.join(table.name for table in tables)}"))
            for table in tables:
                copy_table(reader, writer, table)


def _dump(source: Engine, file: Path) -> None:
    with _opened(open_engine(file)) as target:
        migrate(target)
        with source.connect() as reader, target.begin() as writer:
            reader.execution_options(isolation_level="REPEATABLE READ")  # one moment's rows
            for table in all_tables().sorted_tables:
                _dump_table(reader, writer, table)


def _dump_table(reader: Connection, writer: Connection, table: Table) -> None:
    key = table.autoincrement_column
    if key is not None and table.dialect_options["sqlite"]["autoincrement"]:
        # An id that was used and deleted may still be in a link or a cookie.
        last = reader.scalar(_LAST_ID, {"name": table.name, "key": key.name})
        writer.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), {"name": table.name})
        writer.execute(_KEEP_LAST_ID, {"name": table.name, "last": last or 0})
    rows = reader.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
    for some in rows.mappings().partitions():
        writer.execute(table.insert(), [dict(row) for row in some])


@contextmanager
def _opened(engine: Engine) -> Iterator[Engine]:
    try:
        yield engine
    except DatabaseError as error:
        raise Refused(f"The database could not be copied: {error.orig}") from error
    finally:
        engine.dispose()
