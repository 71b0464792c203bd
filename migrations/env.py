"""Run by Alembic, on the connection that `grader.course.database` hands it."""

from typing import Literal

from alembic import context

from grader.course.database import all_tables
from grader.course.models.base import UtcDateTime


def render_item(kind: str, item: object, _: object) -> str | Literal[False]:
    """A migration imports nothing of ours, so that it still runs when our code has moved on."""
    return "sa.DateTime()" if kind == "type" and isinstance(item, UtcDateTime) else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=all_tables(),
    render_as_batch=True,
    render_item=render_item,
)
with context.begin_transaction():
    context.run_migrations()
