"""Say in plain words what happened in a disclosable call."""

import re

from grader.judge.cases import Trial
from grader.judge.results import CaseResult
from grader.judge.show import show, show_call
from grader.sandbox.replies import Fault, FaultKind, Reply

# The first pattern to match "Exception: message" adds its advice.
_ADVICE = (
    (
        r"ValueError: The truth value of an (empty )?array",
        "An array is neither true nor false as a whole. To ask whether it is empty, write "
        "`len(values) == 0`; to combine comparisons use `&`, `|`, `.any()` or `.all()`.",
    ),
    (
        r"RecursionError",
        "The function keeps calling itself: it needs a base case, which every call gets nearer to.",
    ),
    (r"NotImplementedError", "Replace that line with your own code."),
    (r"ZeroDivisionError", "Ask what the divisor is when a group has no rows."),
    (r"ValueError: (math domain error|expected a positive input)", "Log(0) is not defined."),
    (
        r"AttributeError: 'numpy.ndarray' object has no attribute",
        "The arguments are NumPy arrays, not lists or pandas tables. `.tolist()` gives a list.",
    ),
    (
        r"TypeError: unhashable type: '(numpy.ndarray|list)'",
        "A whole row or array is being used where one label belongs.",
    ),
    (
        r"TypeError: \w+\(\) (takes|missing) .*positional argument",
        "Check the function's parameters against the prompt.",
    ),
    (r"NameError|UnboundLocalError", "That name is misspelt, not imported, or not yet set here."),
    (r"EOFError", "There is no keyboard input here: use the function's arguments."),
    (
        r"PermissionError|FileNotFoundError",
        "Files, the network and other programs are out of reach while grading.",
    ),
    (r"SyntaxError: Missing parentheses in call", "That is Python 2; this course uses Python 3."),
    (
        r"AttributeError: .* '(iteritems|iterkeys|itervalues|has_key)'",
        "That is Python 2; this course uses Python 3.",
    ),
    (r"TabError", "Indent with spaces alone."),
)


def explain_fault(fault: Fault) -> str:
    if not fault.exception:
        return fault.message
    place = f" at {fault.frames[-1].place}" if fault.frames else ""
    message = fault.message.rstrip(". ")
    said = f"{fault.exception}: {message}"
    advice = next((f" {text}" for pattern, text in _ADVICE if re.match(pattern, said)), "")
    detail = f": {message}{'' if message.endswith('?') else '.'}" if message else "."
    if fault.kind is FaultKind.SYNTAX:
        return f"Python cannot read the code. Syntax error{place}{detail}{advice}"
    return f"{fault.exception}{place}{detail}{advice}"


def case_result(trial: Trial, reply: Reply) -> CaseResult:
    if reply.fault:
        got = f"raised {reply.fault.exception}" if reply.fault.exception else "no result"
        message = explain_fault(reply.fault)
    else:
        complaint = trial.complaint(reply.value)
        got, message = show(reply.value), complaint.message if complaint else ""
        if complaint and reply.value is None and (reason := _why_nothing(trial, reply)):
            message = reason
    return CaseResult(
        call=show_call(trial.exercise.function, trial.arguments),
        expected=show(trial.expected),
        got=got,
        passed=not reply.fault and not complaint,
        message=message,
        trace=reply.fault.frames if reply.fault else (),
        output=reply.output,
    )


def _why_nothing(trial: Trial, reply: Reply) -> str | None:
    if reply.output.strip():
        return "Your function printed its result and returned None. Use `return`, not `print`."
    if isinstance(trial.expected, int | float):
        return "Your function returned None. Every path through it must `return` a number."
    return None
