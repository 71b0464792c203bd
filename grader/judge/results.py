"""What judging yields. Every field is safe to show to the student who submitted.

Messages are plain text, in which `backticks` mark code. The records are stored as JSON, so a new
field needs a default.
"""

from enum import StrEnum

from msgspec import Struct

from grader.sandbox.replies import Frame


class Verdict(StrEnum):
    PASSED = "passed"
    WRONG = "wrong"
    ERROR = "error"
    TIMEOUT = "timeout"
    MEMORY = "memory"
    MISSING = "missing"
    UNREADABLE = "unreadable"


class Outcome(StrEnum):
    PASSED = "passed"
    HELD = "held"  # right, but its points count only once a main check passes
    WRONG = "wrong"
    ERROR = "error"
    TIMEOUT = "timeout"
    MEMORY = "memory"
    NOT_RUN = "not-run"


class Figure(Struct, frozen=True):
    caption: str  # says in words what the picture shows
    svg: str  # self-contained and already escaped; takes its ink from `currentColor`
    text: str  # the same picture for a terminal


class CaseResult(Struct, frozen=True):
    """One disclosable call: a public example or a counterexample."""

    call: str  # Python, given `import numpy as np`
    expected: str
    got: str
    passed: bool
    message: str = ""
    trace: tuple[Frame, ...] = ()
    output: str = ""
    steps: tuple[str, ...] = ()
    figure: Figure | None = None

    @property
    def raised(self) -> bool:
        return self.got.startswith("raised ")


class CheckResult(Struct, frozen=True):
    name: str
    title: str
    points: float
    max_points: float
    outcome: Outcome
    public: bool = False


class Grading(Struct, frozen=True):
    exercise: str
    score: float
    max_score: float
    verdict: Verdict
    checks: tuple[CheckResult, ...]
    examples: tuple[CaseResult, ...] = ()
    problem: str = ""  # why no check could be run
    trace: tuple[Frame, ...] = ()  # where that problem is
    output: str = ""  # printed while the source loaded
    notes: tuple[str, ...] = ()


class Diagnosis(Struct, frozen=True):
    id: str
    message: str


class Feedback(Struct, frozen=True):
    diagnoses: tuple[Diagnosis, ...] = ()
    counterexample: CaseResult | None = None
    notes: tuple[str, ...] = ()
    # A token for each of the exercise's probes, empty where the answer was right. Two submissions
    # that agree here behave alike, however they are written.
    behaviour: tuple[str, ...] = ()
