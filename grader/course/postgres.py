"""Connect to PostgreSQL, set up to behave as SQLite does. Needs the extra `postgres`."""

from typing import Any

from psycopg.types.string import StrDumperUnknown
from sqlalchemy import URL, Engine, create_engine, event

# For each process. Requests give theirs back while they wait for a result.
MAX_CONNECTIONS = 10


class _Text(StrDumperUnknown):
    """PostgreSQL's text cannot hold a NUL, and any typed word or address may bring one."""

    def dump(self, obj: str) -> Any:
        return super().dump(obj.replace("\0", "\N{REPLACEMENT CHARACTER}"))


def connect(url: URL, busy_seconds: int) -> Engine:
    engine = create_engine(
        url.set(drivername="postgresql+psycopg"),
        connect_args={"connect_timeout": busy_seconds, "tcp_user_timeout": busy_seconds * 1000},
        pool_size=MAX_CONNECTIONS,
        max_overflow=0,
        pool_timeout=4 * busy_seconds,  # under overload the line is long, but it moves
        pool_pre_ping=True,  # so that a restart of the server costs no request afterwards
        pool_use_lifo=True,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.adapters.register_dumper(str, _Text)
        connection.execute(f"SET lock_timeout = '{busy_seconds}s'")
        connection.commit()

    return engine
