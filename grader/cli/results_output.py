"""Print a batch's results as they arrive, keeping records apart from words for a person."""

import csv
import io
import json
import sys
from collections.abc import Iterable, Iterator, Sequence

import click

from grader.cli.class_text import ClassTable, left_out_lines, summary_lines
from grader.cli.feedback_text import feedback_lines
from grader.cli.terminal import paragraph
from grader.intake.collect import LeftOut
from grader.judge.catalog import Catalog
from grader.report.graded import Author, GradedSubmission
from grader.report.rows import CSV_HEADER, csv_rows, json_rows
from grader.report.summary import ClassSummary
from grader.report.text import one_line

_MOST_IN_FULL = 3
_CLEAR_LINE = "\r\033[K"


class Output:
    def __init__(
        self, form: str, authors: Sequence[Author], summary: ClassSummary, catalog: Catalog
    ) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):  # names must survive any locale
            sys.stdout.reconfigure(encoding="utf-8")
        self._form = form
        self._count = len(authors)
        self._summary = summary
        self._catalog = catalog
        self._is_class = len(authors) > _MOST_IN_FULL
        self._table = ClassTable(summary.assignment, authors)

    def show(self, submissions: Iterable[GradedSubmission]) -> Iterator[GradedSubmission]:
        """Print each, and pass it on."""
        barred = self._is_class and sys.stderr.isatty()
        with click.progressbar(
            length=self._count, label="Grading", show_pos=True, file=sys.stderr, hidden=not barred
        ) as bar:
            for number, graded in enumerate(submissions):
                if barred and sys.stdout.isatty():
                    click.echo(_CLEAR_LINE, nl=False, err=True)
                self._print(graded, first=number == 0)
                for fault in () if self._is_class else graded.faults:  # else the summary has it
                    click.echo(one_line(f"{graded.author.source}: {fault}"), err=True)
                bar.update(1)
                yield graded

    def finish(self, left_out: Sequence[LeftOut], written: Sequence[str]) -> None:
        """`written` tells of the gradebook and the pages, if any were asked for."""
        if self._is_class:
            self._tell(summary_lines(self._summary))
        elif written and not self._summary.assignment.named:
            self._tell(["", paragraph(self._summary.assignment.rule, "")])
        self._tell([*left_out_lines(left_out), *written])

    def _tell(self, lines: Iterable[str]) -> None:
        """Words for a person, which must not get among a script's records."""
        if text := "\n".join(lines):
            click.echo(text, err=self._form != "table")

    def _print(self, graded: GradedSubmission, *, first: bool) -> None:
        assignment = self._summary.assignment
        if self._form == "jsonl":
            for row in json_rows(graded, named=assignment.named):
                sys.stdout.write(json.dumps(row) + "\n")
        elif self._form == "csv":
            rows = [CSV_HEADER] * first + list(csv_rows(graded, named=assignment.named))
            csv.writer(sys.stdout, lineterminator="\n").writerows(rows)
        elif self._is_class:
            self._tell([self._table.header()] * first + [self._table.row(graded)])
        else:
            self._tell([""] * (not first) + [*feedback_lines(graded, assignment, self._catalog)])
        sys.stdout.flush()
