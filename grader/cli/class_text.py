"""A class's table and summary, as lines for a terminal."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import click

from grader.cli.terminal import cells_wide, dim, fitted, heading, paragraph, tone
from grader.intake.collect import LeftOut
from grader.judge.results import Verdict
from grader.judge.show import counted
from grader.report.assignment import Assignment
from grader.report.graded import Author, GradedSubmission, Result
from grader.report.statistics import BANDS, Distribution
from grader.report.summary import ClassSummary
from grader.report.text import one_line, percent, points

_WIDEST_NAME = 36
_MOST_COLUMNS = 8
_MOST_MISTAKES = 8
_BAR_CELLS = 40


class ClassTable:
    """Its widths are fixed beforehand, so that each row can be printed as soon as it is graded."""

    def __init__(self, assignment: Assignment, authors: Sequence[Author]) -> None:
        ids = [exercise.id for exercise in assignment.exercises]
        self._columns = ids if 1 < len(ids) <= _MOST_COLUMNS else []
        self._most = assignment.max_score
        self._name_width = min(max(7, *(cells_wide(each.label) for each in authors)), _WIDEST_NAME)

    def header(self) -> str:
        total = [f"Total/{points(self._most)}".rjust(9)] if self._most else []
        cells = [fitted("Student", self._name_width), *(e.rjust(5) for e in self._columns), *total]
        return click.style("  ".join([*cells, "Remarks"]), bold=True)

    def row(self, graded: GradedSubmission) -> str:
        cells = [fitted(graded.author.label, self._name_width)]
        for exercise, result in zip(self._columns, graded.results, strict=False):
            cells.append(_score(result, max(len(exercise), 5)))
        if self._most:
            total = "?" if graded.score is None else points(graded.score)
            cells.append(click.style(total.rjust(9), bold=True))
        return "  ".join([*cells, "; ".join(_remarks(graded))]).rstrip()


def _score(result: Result, width: int) -> str:
    if (grading := result.grading) is None:
        return "?".rjust(width)
    return click.style(points(grading.score).rjust(width), fg=tone(grading.verdict, grading.score))


def _remarks(graded: GradedSubmission) -> Iterator[str]:
    if graded.author.late:
        yield "late"
    if not graded.complete:
        yield "NOT GRADED"
    elif graded.unreadable or not graded.results:
        yield "unreadable" if graded.unreadable else "nothing found"
        return
    for result in graded.results:
        if (grading := result.grading) is None:
            continue
        if not result.counts:
            yield f"{result.exercise} {points(grading.score)}/{points(grading.max_score)} uncounted"
        elif grading.verdict is not Verdict.PASSED:
            why = ", ".join(each.id for each in result.feedback.diagnoses) or grading.verdict
            yield f"{result.exercise}: {why}" if len(graded.results) > 1 else why


def summary_lines(summary: ClassSummary) -> Iterator[str]:
    scores = summary.distribution()
    said = counted(len(summary.totals), "submission")
    if scores.students:
        said += f": mean {percent(scores.mean)}, median {percent(scores.median)}"
    yield heading(said)
    yield paragraph(summary.assignment.rule)
    if late := sum(total.author.late for total in summary.totals):
        yield paragraph(f"{late:,} came late. No penalty is taken off.")
    if scores.students:
        yield from ("", *_histogram(scores))

    if exercises := summary.exercises():
        yield heading("Exercises")
        width = max(len(each.exercise) for each in exercises)
        for each in exercises:
            passed = f"{each.passed:>4} of {counted(each.attempted, 'attempt')} passed"
            yield f"  {each.exercise:<{width}}  {passed}, mean {percent(each.scores.mean)}"

    if mistakes := summary.misconceptions()[:_MOST_MISTAKES]:
        yield heading("Commonest mistakes")
        for mistake in mistakes:
            yield f"  {mistake.students:>4}  {mistake.exercise}: {mistake.id}"
            yield dim(paragraph(mistake.message, " " * 8))

    if to_look_at := summary.needing_a_look():
        yield heading(f"Need a look ({len(to_look_at):,})")
        for total in to_look_at:
            yield f"  {total.author.label}  {dim(one_line(total.author.source))}"
            yield from (paragraph(concern, " " * 6) for concern in total.concerns)


def left_out_lines(left_out: Sequence[LeftOut]) -> Iterator[str]:
    sources_by_reason = defaultdict(list)
    for file in left_out:
        sources_by_reason[file.reason].append(file.source)
    if left_out:
        yield heading(f"Left out ({len(left_out):,})")
    for reason, sources in sources_by_reason.items():
        yield paragraph(reason)
        yield from (dim(f"      {one_line(source)}") for source in sources)


def _histogram(scores: Distribution) -> Iterator[str]:
    for band, count in reversed(list(zip(BANDS, scores.counts, strict=True))):
        bar = "█" * -(-_BAR_CELLS * count // max(scores.counts))
        yield f"  {band:>6}  {click.style(bar, fg='blue')} {count:,}" if count else f"  {band:>6}"
