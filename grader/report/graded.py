"""What grading offline yields for one submission."""

from msgspec import Struct

from grader.judge.results import CaseResult, Feedback, Grading, Verdict
from grader.report.text import one_line

NOT_GRADED = "This was not graded, because of a fault in the grader and not in the work."
NOTHING_FOUND = "No exercise's function was found. Check its name against the prompt."


class Author(Struct, frozen=True):
    """Whose submission it is, and where it came from. Every field is a user's own text."""

    source: str
    student: str
    name: str = ""
    email: str = ""
    late: bool = False

    @property
    def label(self) -> str:
        named = self.name and self.name != self.student
        return one_line(f"{self.name} ({self.student})" if named else self.student)


class Result(Struct, frozen=True):
    exercise: str
    grading: Grading | None  # None after a fault of ours, which is never a mark
    feedback: Feedback = Feedback()
    counts: bool = True  # whether it is part of the total

    @property
    def missing(self) -> bool:
        return self.grading is not None and self.grading.verdict is Verdict.MISSING

    @property
    def counterexample(self) -> CaseResult | None:
        """The small one that was found, or else a public example that fails."""
        failing = (
            (each for each in self.grading.examples if not each.passed) if self.grading else ()
        )
        return self.feedback.counterexample or next(iter(failing), None)


class GradedSubmission(Struct, frozen=True):
    author: Author
    results: tuple[Result, ...]
    notes: tuple[str, ...] = ()
    unreadable: str = ""  # why it could not be turned into sources
    # Faults of the grader or of an exercise. They may quote a hidden case, so only staff see them.
    faults: tuple[str, ...] = ()

    @property
    def complete(self) -> bool:
        return all(result.grading for result in self.results) if self.results else not self.faults

    @property
    def score(self) -> float | None:
        """The total, or None if a part of it was not graded."""
        gradings = [result.grading for result in self.results if result.counts]
        if not all(gradings):
            return None
        return round(sum(grading.score for grading in gradings if grading), 6)

    @property
    def why_no_results(self) -> str:
        return self.unreadable or (NOT_GRADED if self.faults else NOTHING_FOUND)

    @property
    def attempted(self) -> tuple[Result, ...]:
        """The results for what the work defines; all of them if it defines nothing."""
        return tuple(result for result in self.results if not result.missing) or self.results
