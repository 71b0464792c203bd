"""Explain a wrong submission: name its mistakes, and show a small input that it fails on.

All of it comes from probes, which anyone may see, run in children that never held a hidden case.
It changes no mark.
"""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from grader.judge.cases import Trial
from grader.judge.exercise import Exercise
from grader.judge.feedback.aids import Aids, aids_for
from grader.judge.feedback.behaviour import observe
from grader.judge.feedback.diagnosis import Finding, diagnose, shows
from grader.judge.feedback.shrinking import CALL_SECONDS, shrink
from grader.judge.grading import open_session
from grader.judge.results import CaseResult, Diagnosis, Feedback, Grading, Outcome, Verdict
from grader.judge.show import show
from grader.judge.wording import case_result
from grader.sandbox.host import Sandbox
from grader.sandbox.replies import Reply
from grader.sandbox.session import Session, Sources, pack_call

_PROBES_AT_ONCE = 16
_PROBING_CPU_SECONDS = 1.5
_PROBING_REPLY_BYTES = 1 << 20  # all of it is kept, and compared many times
_MOST_LOST_CHILDREN = 2
_LONGEST_QUOTED_CALL = 90
_FORGETFUL = (
    "Your function's answer depends on the calls before it, or on chance. Look for a global "
    "variable, or a default argument such as `counts={}`, that keeps data between calls."
)


def explain(sandbox: Sandbox, exercise: Exercise, sources: Sources, grading: Grading) -> Feedback:
    if grading.verdict is Verdict.PASSED or grading.problem:
        return Feedback()
    aids = aids_for(exercise)
    with open_session(sandbox, exercise, sources) as session:
        # Code that is known to run away gets a short limit; slow but lawful code gets the full one.
        ran_away = grading.verdict in (Verdict.TIMEOUT, Verdict.MEMORY)
        replies = _probe(aids, session, CALL_SECONDS if ran_away else None)
        if not ran_away:
            replies = {trial: each for trial, each in replies.items() if not _over_limit(each)}
        seen = {trial: observe(aids, trial, reply) for trial, reply in replies.items()}
        behaviour = tuple(seen[trial].token if trial in seen else "?" for trial in aids.probes)
        failed = [trial for trial in seen if seen[trial].wrong]
        if not failed:
            return Feedback(notes=_about_failed_checks(exercise, grading), behaviour=behaviour)

        notes = _constant(exercise, session, list(replies.values()))
        enough = len(seen) > len(aids.probes) / 2
        findings = diagnose(aids, seen) if enough and not notes else []
        smallest = [_shrunk(aids, session, replies, each.evidence[0], each) for each in findings]
        smallest = smallest or [_shrunk(aids, session, replies, failed[0], None)]

        counterexample = _alone(aids, session, smallest[0][0])
        if counterexample is None and _over_limit(smallest[0][1]):
            return Feedback(notes=_about_failed_checks(exercise, grading), behaviour=behaviour)
        if counterexample is None:
            counterexample = _after_another(aids, session, failed[0])
            return Feedback((), counterexample, (_FORGETFUL,), behaviour)
    diagnoses = tuple(map(_diagnosis, findings, smallest))
    return Feedback(diagnoses, counterexample, notes, behaviour)


def _probe(aids: Aids, session: Session, seconds: float | None) -> dict[Trial, Reply]:
    replies: dict[Trial, Reply] = {}
    lost = 0
    while lost < _MOST_LOST_CHILDREN and session.spent_seconds < _PROBING_CPU_SECONDS:
        batch = aids.probes[len(replies) :][:_PROBES_AT_ONCE]
        if not batch or session.reply_bytes > _PROBING_REPLY_BYTES:
            break
        answers = session.call([trial.packed for trial in batch], seconds)
        replies.update(zip(batch, answers, strict=False))
        lost += bool(answers[-1].fault and not answers[-1].fault.exception)
    return replies


def _over_limit(reply: Reply) -> bool:
    return reply.fault is not None and reply.fault.kind in ("timeout", "memory")


def _constant(exercise: Exercise, session: Session, replies: Sequence[Reply]) -> tuple[str, ...]:
    """A note if the function ignores its arguments, when any likeness to a mistake is chance."""
    first = replies[0]
    if first.value is None or any(each.fault or each.value != first.value for each in replies):
        return ()
    (blind,) = session.call([pack_call([None] * len(exercise.parameters))], CALL_SECONDS)
    same = not blind.fault and blind.value == first.value
    return (f"Your function returns `{show(first.value)}` whatever it is given.",) if same else ()


def _shrunk(
    aids: Aids,
    session: Session,
    replies: Mapping[Trial, Reply],
    trial: Trial,
    finding: Finding | None,
) -> tuple[Trial, Reply]:
    reply = replies[trial]
    first = observe(aids, trial, reply)

    def still_fails(candidate: Trial, answer: Reply) -> bool:
        behaviour = observe(aids, candidate, answer)
        same = behaviour.failure == first.failure
        return same and (finding is None or shows(aids, finding, candidate, behaviour))

    if _over_limit(reply):
        return trial, reply
    return shrink(aids, session, trial, reply, still_fails)


def _alone(aids: Aids, session: Session, trial: Trial) -> CaseResult | None:
    """The failure as the student will meet it, in a fresh process, if it happens there."""
    session.close()
    # What ran out of time among other calls gets the full limit, in case it is only slow.
    (reply,) = session.call([trial.packed])
    return _worked(aids, trial, reply)


def _after_another(aids: Aids, session: Session, trial: Trial) -> CaseResult | None:
    before = aids.probes[: aids.probes.index(trial)][-3:]
    session.close()
    replies = session.call([each.packed for each in [*before, trial]])
    result = _worked(aids, trial, replies[-1]) if len(replies) > len(before) else None
    if result is None:
        return None
    calls = [each.call for each in map(case_result, [*before, trial], replies)]
    return replace(result, call=f"[{', '.join(calls)}][-1]")


def _worked(aids: Aids, trial: Trial, reply: Reply) -> CaseResult | None:
    result = case_result(trial, reply)
    if result.passed:
        return None
    steps, figure = aids.working(reply.value, trial)
    return replace(result, steps=steps, figure=figure)


def _diagnosis(finding: Finding, example: tuple[Trial, Reply]) -> Diagnosis:
    trial, reply = example
    result, message = case_result(trial, reply), finding.misconception.hint
    given = ", ".join(map(show, trial.arguments))
    if len(given) + len(result.got) + len(result.expected) <= _LONGEST_QUOTED_CALL:
        names = trial.exercise.parameters
        if len(names) > 1:
            given = ", ".join(f"{n}={show(v)}" for n, v in zip(names, trial.arguments, strict=True))
        did = f"your function {result.got}" if reply.fault else f"you return `{result.got}`"
        if not reply.fault or reply.fault.exception:
            message += f" For `{given}` {did}; the answer is `{result.expected}`."
    return Diagnosis(finding.misconception.id, message)


def _about_failed_checks(exercise: Exercise, grading: Grading) -> tuple[str, ...]:
    openings = {
        Outcome.TIMEOUT: "“{}” ran out of time.",
        Outcome.MEMORY: "“{}” ran out of memory.",
        Outcome.WRONG: "No small input shows why “{}” fails.",
        Outcome.ERROR: "No small input shows why “{}” crashes.",
    }
    about = {check.name: check.about for check in exercise.checks}
    return tuple(
        f"{openings[result.outcome].format(result.title)} {about.get(result.name, '')}".strip()
        for result in grading.checks
        if result.outcome in openings
    )
