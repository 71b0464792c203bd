"""Self-contained HTML for reading offline: a page for each student, and one for the class."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count
from pathlib import Path

from markupsafe import Markup

from grader.intake.collect import Batch, LeftOut
from grader.judge.catalog import Catalog
from grader.report import result
from grader.report.graded import NOT_GRADED, Author, GradedSubmission
from grader.report.summary import ClassSummary

CLASS_PAGE = "class-report.html"
STUDENTS_FOLDER = "students"
_MAX_NAME_BYTES = 120


def without_pages(batch: Batch, folder: Path) -> Batch:
    """An earlier run may have written its pages among the submissions. They are nobody's work."""
    pages = {folder.resolve() / CLASS_PAGE, *folder.resolve().glob(f"{STUDENTS_FOLDER}/*.html")}

    def is_page(source: str) -> bool:
        return source.endswith(".html") and Path(source).resolve() in pages

    submissions = [
        submission
        for submission in batch.submissions
        if not (submission.entries and all(is_page(each.source) for each in submission.entries))
    ]
    return replace(batch, submissions=submissions)


class Pages:
    """Each method raises OSError if the folder cannot be written."""

    def __init__(self, folder: Path, catalog: Catalog, summary: ClassSummary) -> None:
        (folder / STUDENTS_FOLDER).mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._summary = summary
        self._files: dict[str, str] = {}  # by their names in lower case, as Windows compares them
        self._shared: dict[str, object] = {
            "title_of": lambda exercise_id: catalog.exercise(exercise_id).title,
            "css": Markup(result.result_css() + (result.STATIC / "pages.css").read_text("utf-8")),
            "result_html": lru_cache(maxsize=256)(result.result_html),  # right answers look alike
            "assignment": summary.assignment,
            "not_graded": NOT_GRADED,
        }

    def write_student(self, graded: GradedSubmission) -> None:
        """Call once for each submission, in the summary's order."""
        self._write(self._new_file(graded.author), "feedback.html", graded=graded)

    def write_class(self, left_out: Sequence[LeftOut]) -> Path:
        students = list(zip(self._summary.totals, self._files.values(), strict=True))
        return self._write(
            CLASS_PAGE, "class.html", summary=self._summary, students=students, left_out=left_out
        )

    def _write(self, name: str, template: str, **values: object) -> Path:
        file = self._folder / name
        page = result.TEMPLATES.get_template(template).render(self._shared | values)
        file.write_text(page, "utf-8", "replace")
        return file

    def _new_file(self, author: Author) -> str:
        """Letters, digits and hyphens alone, so that a name means nothing to a shell or a path."""
        words = "-".join(re.findall(r"\w+", author.label))
        stem = words.encode()[:_MAX_NAME_BYTES].decode(errors="ignore") or "student"
        names = (f"{stem}.html" if number == 1 else f"{stem}-{number}.html" for number in count(1))
        name = next(name for name in names if name.casefold() not in self._files)
        self._files[name.casefold()] = f"{STUDENTS_FOLDER}/{name}"
        return self._files[name.casefold()]
