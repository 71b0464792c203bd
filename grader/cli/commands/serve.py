"""`grader serve`: the service."""

import os
import socket
from pathlib import Path

import click

from grader.cli import options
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
@click.option(
    "--processes",
    type=click.IntRange(min=1),
    default=min(os.cpu_count() or 1, 2),
    show_default=True,
    help="Each serves pages and grades. Use one a core for a large course.",
)
@options.own_folders
def command(host: str, port: int, processes: int, own_folders: tuple[Path, ...]) -> None:
    """Run the service.

    Its data is in the folder GRADER_DATA, by default ~/.local/share/grader.
    """
    from grader.course import accounts
    from grader.course.service import Service
    from grader.web.server import address_of, serve

    listener = listen(host, port)
    address = address_of(listener)
    try:
        service = Service(own_folders=own_folders)
    except OSError as error:
        raise Refusal(f"The data folder cannot be used: {error}. Set GRADER_DATA.") from error

    with service:
        lines = [f"Serving on {address}", f"Data is in {service.folder}"]
        with service.session() as db:
            if token := accounts.setup_token(db, service.secret_key):
                lines += ["", "Open this link to make the first administrator:"]
                lines += [f"  {address}/setup/{token}"]
        serve(service, listener, processes, lambda: click.echo("\n".join(lines)))


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        message = f"Cannot listen on port {port}: {error.strerror}. Try another --port."
        raise Refusal(message) from error
