"""`grader demo`: a synthetic course, served on loopback."""

import os
import tempfile
from pathlib import Path

import click

from grader.cli import options, running
from grader.cli.commands.serve import listen, port_option


@click.command("demo")
@port_option
@options.own_folders
def command(port: int, own_folders: tuple[Path, ...]) -> None:
    """Try the service on a synthetic course.

    It lives in a temporary folder, apart from real data, and is deleted when you stop it.
    """
    from grader.course.demo.build import build_demo
    from grader.course.service import Service
    from grader.course.workers import Workers
    from grader.web.server import address_of, serve

    os.environ.pop("GRADER_URL", None)  # the real service's, to which links must not lead
    running.start_logging("warning")
    listener = listen("127.0.0.1", port)
    address = address_of(listener)
    with (
        tempfile.TemporaryDirectory(prefix="grader-demo-") as folder,
        Service(Path(folder), own_folders) as service,
    ):
        service.check_health()
        click.echo("Grading a synthetic class's work…", err=True)
        lines = [f"  {role:<12}{email:<26}{secret}" for role, email, secret in build_demo(service)]
        message = "\n".join(
            [
                f"Serving on {address}",
                "",
                f"  {'role':<12}{'email':<26}password",
                *lines,
                "",
                "The people and their work are synthetic. Ctrl+C stops the demo and deletes it.",
            ]
        )
        serve(Workers(service), listener, 1, lambda: click.echo(message))
