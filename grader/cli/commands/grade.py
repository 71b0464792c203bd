"""`grader grade`: score files, folders and LMS archives, with no server."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import click
from msgspec.structs import replace

from grader.cli.app import Refusal
from grader.cli.class_text import left_out_lines
from grader.cli.options import own_folders
from grader.cli.results_output import Output
from grader.cli.terminal import heading
from grader.intake.collect import Batch, collect
from grader.judge.catalog import Catalog
from grader.judge.show import counted
from grader.report.assignment import Assignment
from grader.report.batch import BatchGrader, author_of, survey
from grader.report.seed import user_seed
from grader.report.summary import ClassSummary
from grader.sandbox.host import Sandbox


@click.command("grade")
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(True, path_type=Path)
)
@click.option(
    "-e",
    "--exercise",
    "exercise_ids",
    metavar="ID",
    multiple=True,
    help="An exercise to grade; repeat for more. By default, each that the work defines.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["table", "jsonl", "csv"], case_sensitive=False),
    default="table",
    show_default=True,
    help="With jsonl or csv, standard output holds only the records.",
)
@click.option(
    "--html",
    metavar="FOLDER",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    help="Write a feedback page for each student, and a report on the class.",
)
@click.option(
    "--gradebook",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A Canvas gradebook or Moodle grading worksheet (CSV), to fill in a copy of.",
)
@click.option("--column", metavar="TITLE", help="The gradebook's column, if it has several.")
@click.option(
    "--filled",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Where to write that copy.  [default: NAME-filled.csv, beside it]",
)
@click.option(
    "--jobs", metavar="N", type=click.IntRange(1), help="How many at once.  [default: one a core]"
)
@click.option("--seed", metavar="S", help="A course's seed, to give the scores that it gives.")
@own_folders
@click.pass_context
def command(
    context: click.Context,
    paths: Sequence[Path],
    exercise_ids: Sequence[str],
    form: str,
    html: Path | None,
    gradebook: Path | None,
    column: str | None,
    filled: Path | None,
    jobs: int | None,
    seed: str | None,
    own_folders: Sequence[Path],
) -> None:
    """Grade scripts, notebooks, folders, or an LMS's archive of submissions.

    Up to three submissions get their feedback in full. A class gets a row each, and a summary.
    """
    sandbox = context.with_resource(Sandbox(context.obj))
    if (column is not None or filled) and not gradebook:
        raise click.UsageError("--column and --filled go with --gradebook.")
    seed, jobs = _seed(seed), jobs or _usable_cores()
    catalog = Catalog(own_folders)
    named = tuple(map(catalog.exercise, dict.fromkeys(exercise_ids)))
    known = named or catalog.exercises()

    batch = _collect(paths, html)
    authors = [author_of(submission) for submission in batch.submissions]
    assignment = Assignment(named) if named else survey(batch.submissions, known, jobs)
    summary = ClassSummary(assignment)
    book = pages = None
    if gradebook:
        from grader.cli.gradebook_file import GradebookFile, require_clear

        book = GradebookFile(gradebook, column, filled, authors)
        require_clear(assignment)
        authors = list(map(book.named, authors))
    grader = BatchGrader(assignment, known, seed)
    if html:
        from grader.report.pages import Pages

        with _writing():
            pages = Pages(html, catalog, summary)

    output = Output(form, authors, summary, catalog)
    with closing(grader.grade_all(batch.submissions, sandbox, jobs)) as results:
        in_order = zip(results, authors, strict=True)
        for graded in output.show(replace(each, author=author) for each, author in in_order):
            summary.add(graded)
            if pages:
                with _writing():
                    pages.write_student(graded)
    # Written before the summary is printed, in case nobody is reading it.
    with _writing():
        written = book.write(summary) if book else []
        if pages:
            written.append(heading(f"Feedback pages: {pages.write_class(batch.left_out)}"))
    output.finish(batch.left_out, written)
    if ungraded := sum(not total.complete for total in summary.totals):
        raise click.ClickException(
            f"{counted(ungraded, 'submission')} could not be graded in full."
        )


def _collect(paths: Sequence[Path], html: Path | None) -> Batch:
    batch = collect(paths)
    if html:
        from grader.report.pages import without_pages

        batch = without_pages(batch, html)
    if not batch.submissions:
        lines = ["There is no script or notebook to grade.", *left_out_lines(batch.left_out)]
        raise Refusal("\n".join(lines))
    return batch


def _seed(given: str | None) -> str:
    if given is not None and not given.strip():  # as an unset shell variable gives
        raise click.UsageError("--seed is empty.")
    try:
        return given.strip() if given else user_seed()
    except OSError as error:
        raise Refusal(
            f"Your secret seed cannot be kept: {error}. Set XDG_DATA_HOME to a folder that you "
            "can write, or give --seed."
        ) from error


def _usable_cores() -> int:
    # Off Linux there is no affinity, and the first grading says why nothing can be run there.
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"A file cannot be written: {error}") from error
