"""`grader doctor`"""

import os
import platform
import sys
from contextlib import closing

import click


@click.command("doctor")
def command() -> None:
    """Show what this host gives the sandbox. Exits with 2 if it cannot isolate code."""
    import numpy as np

    from grader.sandbox import limits
    from grader.sandbox.forkserver import ForkServer
    from grader.sandbox.selftest import prove_confinement, sees_children, try_escapes

    def line(name: str, value: object) -> None:
        click.echo(f"  {name:24}{value}")

    click.secho("Host", bold=True)
    line("system", f"{platform.system()} {platform.release()} on {platform.machine()}")
    line("Python", f"{platform.python_version()} with NumPy {np.__version__}, {sys.executable}")
    with closing(ForkServer()) as server:
        line("user", "root" if os.geteuid() == 0 else f"ordinary (uid {os.geteuid()})")
        line("cores", len(os.sched_getaffinity(0)))
        click.secho("A submission tries to", bold=True)
        for attempt, denied in try_escapes(server).items():
            good, bad = click.style("denied", fg="green"), click.style("ALLOWED", fg="red")
            line(attempt, good if denied else bad)
        prove_confinement(server)
        exact = sees_children(server)

    usual = limits.Limits()
    click.secho("Default limits", bold=True)
    line("CPU time", f"{usual.cpu_seconds:g} s for each check")
    waits = "not counting waits for a core" if exact else "estimated, as /proc hides processes"
    line("wall time", f"{limits.WALL_FACTOR * usual.cpu_seconds:g} s for each check, {waits}")
    line("memory", f"{usual.memory_mb} MB")
    line("source", f"{limits.MAX_SOURCE_BYTES >> 10} KB")
    line("printed output kept", f"{limits.MAX_OUTPUT_CHARS} characters for each call")
    line("returned values", f"{limits.MAX_REPLY_BYTES >> 20} MB for each check")
    click.secho("This host can isolate submissions.", fg="green")
