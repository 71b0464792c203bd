"""`grader check`"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import click

from grader.cli.options import own_folders
from grader.judge.catalog import Catalog
from grader.judge.show import counted


@click.command("check")
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option(
    "--seeds",
    type=click.IntRange(1),
    default=5,
    show_default=True,
    help="How many seeds to try right and wrong answers on.",
)
@own_folders
def command(ids: Sequence[str], seeds: int, own_folders: Sequence[Path]) -> None:
    """Audit exercises and quizzes, and exit with 1 if any has a defect.

    With no ID, all of them are audited.
    """
    from grader.judge.audit import audit
    from grader.report.workers import in_order
    from grader.sandbox.host import Sandbox

    catalog = Catalog(own_folders)
    chosen = [catalog.exercise(each).id for each in ids] or catalog.exercise_ids

    @contextmanager
    def start() -> Iterator[Callable[[int], list[str]]]:
        with Sandbox() as sandbox:
            yield lambda at: audit(sandbox, catalog, chosen[at], seeds)

    found = 0
    cores = len(os.sched_getaffinity(0))
    results = in_order(start, len(chosen), cores, lambda _: ["Its code crashes the interpreter."])
    with closing(results):
        for name, defects in zip(chosen, results, strict=True):
            mark = click.style("FAIL", fg="red") if defects else click.style("ok  ", fg="green")
            click.echo(f"{mark} {name}")
            for defect in defects:
                click.echo(f"     - {defect.replace(f'{Path.cwd()}/', '')}")
            found += len(defects)
    click.echo(f"{len(chosen)} checked, {counted(found, 'defect')}.")
    if found:
        raise SystemExit(1)
