"""What the commands that run the service share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import click

from grader.cli.app import Refusal

processes_option = click.option(
    "--processes",
    type=click.IntRange(min=1),
    default=min(os.cpu_count() or 1, 2),
    show_default=True,
    help="Use one a core for a large course.",
)
log_level_option = click.option(
    "--log-level",
    type=click.Choice(["info", "warning", "error"], case_sensitive=False),
    default="info",
    envvar="GRADER_LOG_LEVEL",
    show_default=True,
    show_envvar=True,
    help="The least that is logged to standard error. `info` adds a line for each score.",
)


def start_logging(level: str) -> None:
    import logging

    logging.basicConfig(format="%(asctime)s %(levelname)s [%(process)d] %(name)s: %(message)s")
    logging.getLogger("grader").setLevel(level.upper())


@contextmanager
def refusing_bad_settings() -> Iterator[None]:
    from grader.course.database import BadSetting

    try:
        yield
    except BadSetting as error:
        raise Refusal(str(error)) from error
    except ModuleNotFoundError as error:
        if error.name != "celery":
            raise
        raise Refusal("Workers need grader's extra `cluster`. Install it.") from error
