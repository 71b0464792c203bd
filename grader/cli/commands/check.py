"""`grader check`"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path

import click

from grader.cli.options import own_folders
from grader.judge.catalog import Catalog, unknown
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
@click.option(
    "--variants",
    type=click.IntRange(1),
    default=500,
    show_default=True,
    help="How many variants of each generated question to draw.",
)
@own_folders
def command(ids: Sequence[str], seeds: int, variants: int, own_folders: Sequence[Path]) -> None:
    """Audit exercises and quizzes, and exit with 1 if any has a defect.

    With no ID, all of them are audited.
    """
    from grader.judge.audit import audit
    from grader.quiz.audit import audit as audit_quiz
    from grader.quiz.catalog import Quizzes
    from grader.report.workers import in_order
    from grader.sandbox.host import Sandbox

    catalog = Catalog(own_folders)
    quizzes = Quizzes(catalog)
    known = list(dict.fromkeys([*catalog.exercise_ids, *quizzes.ids]))
    chosen = list(ids) or known
    for name in chosen:
        if name not in known:
            raise unknown("exercise or quiz", name, known)

    @contextmanager
    def start() -> Iterator[Callable[[int], list[str]]]:
        with ExitStack() as stack:
            # Quizzes run no student's code, so they can be checked on a host that cannot isolate.
            sandbox = cache(lambda: stack.enter_context(Sandbox()))

            def defects_of(name: str) -> list[str]:
                if name not in quizzes.ids:
                    return audit(sandbox(), catalog, name, seeds)
                if name in catalog.exercise_ids:
                    return [f"{quizzes.quiz(name).folder}: an exercise has this id too"]
                return audit_quiz(quizzes.quiz(name), variants)

            yield lambda at: defects_of(chosen[at])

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
