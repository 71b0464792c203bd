"""Move every table of a SQLite installation into an empty PostgreSQL database."""

from pathlib import Path

from sqlalchemy import Connection, Engine, Table, func, inspect, select, text
from sqlalchemy.exc import DatabaseError, OperationalError

from grader.course.database import BadSetting, all_tables, is_up_to_date, migrate, open_postgres
from grader.course.service import MOVED_FILE, SQLITE_FILE, Service

_ROWS_AT_ONCE = 500


def move_installation(folder: Path, url: str) -> dict[str, int]:
    """All or nothing. Returns each table's count of rows. Raises BadSetting.

    The SQLite file is kept under another name, so that no service goes on writing to it.
    """
    target = open_postgres(url)
    try:
        with Service(folder) as service, service.engine.connect() as reader:
            _shut_others_out(reader)
            counts = _copy_database(reader, target)
            (folder / SQLITE_FILE).rename(folder / MOVED_FILE)
    finally:
        target.dispose()
    return counts


def _shut_others_out(reader: Connection) -> None:
    # Leaving write-ahead logging needs the file to itself, and folds the log into it.
    try:
        reader.exec_driver_sql("PRAGMA busy_timeout = 0")
        reader.exec_driver_sql("PRAGMA journal_mode = DELETE").all()
        reader.exec_driver_sql("BEGIN EXCLUSIVE")
    except OperationalError as error:
        raise BadSetting("The SQLite database is in use. Stop the service first.") from error


def _copy_database(reader: Connection, target: Engine) -> dict[str, int]:
    tables = all_tables().sorted_tables
    is_up_to_date(target)  # for its message, if the server cannot be reached
    try:
        _require_empty(target, tables)
        migrate(target)
        with target.begin() as writer:
            return {table.name: copy_table(reader, writer, table) for table in tables}
    except DatabaseError as error:
        raise BadSetting(f"Nothing was moved: {error.orig}") from error


def _require_empty(target: Engine, tables: list[Table]) -> None:
    """Our tables with no rows are what a move that was cut short leaves behind."""
    ours = {table.name: table for table in tables}
    with target.connect() as connection:
        for name in sorted(set(inspect(connection).get_table_names()) - {"alembic_version"}):
            if name not in ours or _count(connection, ours[name]):
                raise BadSetting(
                    f"That database is not empty: see its table {name}. Make a new one to move to."
                )


def copy_table(reader: Connection, writer: Connection, table: Table) -> int:
    rows = reader.execute(select(table).order_by(*table.primary_key)).mappings()
    for some in rows.partitions(_ROWS_AT_ONCE):
        writer.execute(table.insert(), [dict(row) for row in some])
    if (count := _count(reader, table)) != (copied := _count(writer, table)):
        raise BadSetting(f"Nothing was moved: {table.name} has {count} rows, but {copied} arrived.")
    if (key := table.autoincrement_column) is not None:
        # An id that was used and deleted may still be in a link or a cookie.
        ever_used = text("SELECT seq FROM sqlite_sequence WHERE name = :name")
        last = reader.scalar(ever_used, {"name": table.name}) or reader.scalar(func.max(key)) or 0
        sequence = func.pg_get_serial_sequence(table.name, key.name)
        writer.execute(select(func.setval(sequence, last + 1, False)))
    return count


def _count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()
