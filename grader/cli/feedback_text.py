"""All of one submission's feedback, as lines for a terminal."""

from collections.abc import Iterable, Iterator

import click

from grader.cli.terminal import block, dim, heading, paragraph, tone
from grader.judge.catalog import Catalog
from grader.judge.results import CaseResult, CheckResult, Grading, Outcome
from grader.report.assignment import Assignment
from grader.report.graded import NOT_GRADED, GradedSubmission, Result
from grader.report.text import one_line, points
from grader.sandbox.replies import Frame

_MARKS = {Outcome.PASSED: click.style("✓", fg="green"), Outcome.HELD: dim("–")}
_FAILED = click.style("✗", fg="red")
_REMARKS = {
    Outcome.HELD: "right, but earns no points alone",
    Outcome.WRONG: "wrong answer",
    Outcome.ERROR: "error",
    Outcome.TIMEOUT: "out of time",
    Outcome.MEMORY: "out of memory",
}


def feedback_lines(
    graded: GradedSubmission, assignment: Assignment, catalog: Catalog
) -> Iterator[str]:
    author = graded.author
    about = [author.label] * bool(author.name) + ["late"] * author.late
    yield click.style(one_line(author.source), bold=True, underline=True) + (
        dim(f"  {', '.join(about)}") if about else ""
    )
    results = graded.results if assignment.named else graded.attempted
    if graded.unreadable or not results:
        yield paragraph(graded.why_no_results)
    else:
        for result in results:
            yield from _result(result, catalog.exercise(result.exercise).title)
    yield from _section("About the files", (paragraph(note, "    - ") for note in graded.notes))
    gradings = [result.grading for result in results if result.grading]
    if len(gradings) > 1 and graded.complete:
        score, most = sum(g.score for g in gradings), sum(g.max_score for g in gradings)
        yield heading(f"Total  {points(score)} / {points(most)}")


def _result(result: Result, title: str) -> Iterator[str]:
    name = f"{heading(title)} {dim(f'({result.exercise})')}"
    if (grading := result.grading) is None:
        yield from (name, paragraph(NOT_GRADED))
        return
    score = f"{points(grading.score)} / {points(grading.max_score)}  {grading.verdict}"
    yield f"{name}  {click.style(score, fg=tone(grading.verdict, grading.score), bold=True)}"
    if grading.problem:
        yield paragraph(grading.problem)
        yield from _trace(grading.trace)
    else:
        yield from (_check(check, grading) for check in grading.checks)

    hints = (paragraph(each.message, "    - ") for each in result.feedback.diagnoses)
    yield from _section("What went wrong", hints)
    if shown := result.counterexample:
        yield from _section("An input that shows it", _case(shown))
    # A second mistake often shows only in an example, as a crash beside a wrong number.
    crashes = (each for each in grading.examples if each.trace and not (shown and shown.trace))
    if crash := next(crashes, None):
        yield from _section("An example that crashes", _case(crash))
    if grading.output:
        yield from _section("Printed while the code loaded", block(grading.output, "    "))
    notes = (*result.feedback.notes, *grading.notes)
    yield from _section("Notes", (paragraph(note, "    - ") for note in notes))


def _check(check: CheckResult, grading: Grading) -> str:
    title = check.title.ljust(max(len(each.title) for each in grading.checks))
    earned = f"{points(check.points):>4} / {points(check.max_points):<4}"
    remark = dim(_REMARKS[check.outcome]) if check.outcome in _REMARKS else ""
    return f"  {_MARKS.get(check.outcome, _FAILED)} {title} {earned} {remark}".rstrip()


def _case(case: CaseResult) -> Iterator[str]:
    yield from (click.style(line, fg="cyan") for line in block(case.call, "    "))
    yield ""
    yield from block(case.got, "    Your code       " if case.raised else "    You returned    ")
    yield from block(case.expected, "    A right answer  ")
    if case.output:
        yield from block(case.output, "    You printed     ")
    if case.message:
        yield from ("", paragraph(case.message, "    "))
    yield from _trace(case.trace)
    steps = (paragraph(step, f"    {number}. ") for number, step in enumerate(case.steps, 1))
    yield from _section("The working", steps)
    if case.figure:
        yield from ("", *block(case.figure.text, "    "), paragraph(case.figure.caption, "    "))


def _trace(frames: Iterable[Frame]) -> Iterator[str]:
    for frame in frames:
        yield dim(f"      {one_line(frame.place)}")
        yield f"        {one_line(frame.code)}"


def _section(title: str, lines: Iterable[str]) -> list[str]:
    body = list(lines)
    return [heading(f"  {title}"), *body] if body else []
