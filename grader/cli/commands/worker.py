"""`grader worker`: grade for a service on another host."""

import os
import sys
from pathlib import Path

import click

from grader.cli import options, running
from grader.cli.app import Refusal


@click.command("worker")
@running.processes_option
@running.log_level_option
@options.own_folders
def command(processes: int, log_level: str, own_folders: tuple[Path, ...]) -> None:
    """Grade for a service on another host.

    Give it the service's GRADER_DATABASE_URL, GRADER_BROKER_URL and exercises.
    """
    from grader.course.service import Service

    for name in ("GRADER_DATABASE_URL", "GRADER_BROKER_URL"):
        if not os.environ.get(name):
            raise Refusal(f"Set {name} as it is set for the service.")
    running.start_logging(log_level)
    with running.refusing_bad_settings():
        from grader.course.cluster import work

        with Service(own_folders=own_folders, may_upgrade=False) as service:
            sys.exit(work(service, os.environ["GRADER_BROKER_URL"], processes))
