"""A graded submission as rows for scripts and spreadsheets. All is safe to hand to its student."""

from collections.abc import Iterator
from typing import Any

from grader.judge.results import CaseResult, Verdict
from grader.report.graded import NOT_GRADED, GradedSubmission, Result
from grader.report.text import spreadsheet_cell

CSV_HEADER = (
    *("source", "student", "name", "email", "late"),
    *("exercise", "score", "max_score", "verdict", "diagnoses", "feedback"),
)


def json_rows(graded: GradedSubmission, *, named: bool) -> Iterator[dict[str, Any]]:
    """One for each exercise that was `named`, or else that the work defines. Never none."""
    author = graded.author
    blank = {
        "source": author.source,
        "student": author.student,
        "name": author.name,
        "late": author.late,
        "exercise": None,
        "score": None,
        "max_score": None,
        "verdict": None,
        "checks": [],
        "diagnoses": [],
        "counterexample": None,
    }
    for result in graded.results if named else graded.attempted:
        yield blank | _fields(result, graded.notes)
    if not graded.results:
        if not graded.faults:
            verdict = Verdict.UNREADABLE if graded.unreadable else Verdict.MISSING
            blank |= {"score": 0, "max_score": 0, "verdict": verdict}
        yield blank | {"notes": [graded.why_no_results, *graded.notes]}


def csv_rows(graded: GradedSubmission, *, named: bool) -> Iterator[list[object]]:
    for row in json_rows(graded, named=named):
        messages = [diagnosis["message"] for diagnosis in row["diagnoses"]]
        if case := row["counterexample"]:
            messages.append(f"{case['call']}: expected {case['expected']}; yours: {case['got']}.")
        row |= {
            "email": graded.author.email,
            "late": "yes" if row["late"] else "no",
            "diagnoses": " ".join(diagnosis["id"] for diagnosis in row["diagnoses"]),
            "feedback": " ".join([*messages, *row["notes"]]),
        }
        cells = (row[name] for name in CSV_HEADER)
        yield [spreadsheet_cell(cell) if isinstance(cell, str) else cell for cell in cells]


def _fields(result: Result, intake_notes: tuple[str, ...]) -> dict[str, Any]:
    grading, feedback = result.grading, result.feedback
    if grading is None:
        return {"exercise": result.exercise, "notes": [NOT_GRADED, *intake_notes]}
    notes = (grading.problem, *feedback.notes, *grading.notes, *intake_notes)
    return {
        "exercise": result.exercise,
        "score": grading.score,
        "max_score": grading.max_score,
        "verdict": grading.verdict,
        "checks": [
            {
                "name": check.name,
                "title": check.title,
                "points": check.points,
                "max_points": check.max_points,
                "outcome": check.outcome,
            }
            for check in grading.checks
        ],
        "diagnoses": [{"id": each.id, "message": each.message} for each in feedback.diagnoses],
        "counterexample": result.counterexample and _case(result.counterexample),
        "notes": [note for note in notes if note],
    }


def _case(case: CaseResult) -> dict[str, Any]:
    return {
        "call": case.call,
        "expected": case.expected,
        "got": case.got,
        "message": case.message,
        "steps": case.steps,
        "trace": [{"place": frame.place, "code": frame.code} for frame in case.trace],
    }
