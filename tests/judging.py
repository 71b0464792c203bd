"""Grade source as a student's submission, for tests of the judge and of the content."""

from pathlib import Path

from grader.judge.feedback import explain
from grader.judge.grading import grade
from grader.judge.show import show
from grader.sandbox.session import pack_call

SEED = "a seed for tests"
WRONG_SOLUTIONS = sorted(Path(__file__).parent.glob("exercises/wrong/*/*.py"))


def graded(sandbox, exercise, source, seed=SEED):
    return grade(sandbox, exercise, {"answer.py": source}, seed)


def judged(sandbox, exercise, source):
    grading = graded(sandbox, exercise, source)
    return grading, explain(sandbox, exercise, {"answer.py": source}, grading)


def named(feedback):
    return {diagnosis.id for diagnosis in feedback.diagnoses}


def listed_mistakes(source):
    return set(source.partition("\n")[0].removeprefix("# mistakes:").split())


def fails_when_pasted(sandbox, exercise, source, feedback):
    """Paste the call below the source: it must give what the feedback says, which is not right."""
    shown = feedback.counterexample
    pasted = f"{source}\nimport numpy as np\ndef pasted():\n    return {shown.call}\n"
    libraries = exercise.manifest.libraries
    with sandbox.session({"answer.py": pasted}, "pasted", exercise.limits, libraries) as session:
        (reply,) = session.call([pack_call([])])
    if reply.fault:
        return shown.got in (f"raised {reply.fault.exception}", "no result")
    return show(reply.value) == shown.got != shown.expected
