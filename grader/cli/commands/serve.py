"""`grader serve`: the service."""

import os
import socket
from pathlib import Path

import click

from grader.cli import options, running
from grader.cli.app import Refusal

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 takes any free port.",
)


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@port_option
@running.processes_option
@running.log_level_option
@options.own_folders
def command(
    host: str, port: int, processes: int, log_level: str, own_folders: tuple[Path, ...]
) -> None:
    """Run the service.

    Its data is in the folder GRADER_DATA, by default ~/.local/share/grader. Without
    --exercises, it serves the folders that it served last.
    """
    from grader.course import accounts
    from grader.course.backup.serving import own_folders_of
    from grader.course.service import Service, default_folder
    from grader.course.workers import Workers
    from grader.web.proxy import public_url
    from grader.web.server import address_of, serve

    running.start_logging(log_level)
    listener = listen(host, port)
    address = address_of(listener)
    # A restart that forgot the option would otherwise take assigned work away.
    folders = own_folders or [each for each in own_folders_of(default_folder()) if each.is_dir()]
    with running.refusing_bad_settings(), Service(own_folders=folders) as service:
        lines = [f"Serving on {address}", f"Data is in {service.where}"]
        if folders:
            lines += [f"Your own content is in {', '.join(map(str, folders))}"]
            lines += ["Students see your own exercises and quizzes once they are in an assignment"]
        workers = Workers(service)
        if broker_url := os.environ.get("GRADER_BROKER_URL"):
            from grader.course.cluster import Relay

            workers = Relay(service, broker_url)
            lines += ["Grading is left to `grader worker`"]
        if url := public_url(os.environ):
            address = url.geturl()
        with service.session() as db:
            if token := accounts.setup_token(db, service.secret_key):
                lines += ["", "Open this link to make the first administrator:"]
                lines += [f"  {address}/setup/{token}"]
        serve(workers, listener, processes, lambda: click.echo("\n".join(lines)))


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        message = f"Cannot listen on port {port}: {error.strerror}. Try another --port."
        raise Refusal(message) from error
