"""Does the exercise's teaching work: its prompt, its diagnoses and its worked steps?"""

from collections.abc import Iterator

from grader.judge.audit.strength import sample_trials, spoiled
from grader.judge.audit.subject import Subject, brief
from grader.judge.errors import blaming
from grader.judge.feedback.behaviour import Behaviour, Hypothesis, observe
from grader.judge.feedback.diagnosis import diagnose
from grader.judge.feedback.shrinking import candidates
from grader.judge.prose import markdown_html
from grader.sandbox.replies import Fault, FaultKind, Reply

_CRASH = Reply(fault=Fault(FaultKind.EXCEPTION, exception="Exception"))


def prompt_and_prerequisites(subject: Subject) -> Iterator[str]:
    exercise = subject.exercise
    for other in set(exercise.manifest.builds_on) - set(subject.catalog.exercise_ids):
        yield f"exercise.toml: builds_on names {other}, which is not an exercise"
    if exercise.function not in exercise.prompt:
        yield f"prompt.md: it never names the function, {exercise.function}"
    with blaming(exercise.folder / "prompt.md", "rendering it"):
        markdown_html(exercise.prompt, exercise.folder)


def diagnoses(subject: Subject) -> Iterator[str]:
    aids = subject.aids
    if aids.tie_breaks and not Hypothesis(aids, []).always_passes(aids.probes):
        yield "feedback.py: with its tie_break replacements the reference gives a wrong answer"
    ids = [mistake.id for mistake in aids.misconceptions]
    for repeated in {each for each in ids if ids.count(each) > 1}:
        yield f"feedback.py: two misconceptions have the id {repeated}"
    for mistake in aids.misconceptions:
        enactments: dict[str, list[Behaviour]] = {}
        for at, wrong in enumerate(mistake.replacements, 1):
            hypothesis = Hypothesis(aids, [(mistake, wrong)])
            name = f"implementation {at}, {wrong.function.__name__}"
            enactments[name] = [hypothesis.predict(trial)[0] for trial in aids.probes]
        if mistake.region:
            enactments["its region"] = [
                observe(
                    aids, trial, _CRASH if aids.fails(mistake, trial) else Reply(trial.expected)
                )
                for trial in aids.probes
            ]
        for name, behaviours in enactments.items():
            findings = diagnose(aids, dict(zip(aids.probes, behaviours, strict=True)))
            named = [finding.misconception.id for finding in findings]
            if named != [mistake.id]:
                shown = sum(each.wrong for each in behaviours)
                yield (
                    f"feedback.py: {mistake.id} ({name}) cannot be told from another mistake, or "
                    f"from none: it is diagnosed as {', '.join(named) or 'nothing'}. It fails "
                    f"{shown} of {len(behaviours)} probes; add probes that it alone fails its way"
                )


def counterexamples(subject: Subject) -> Iterator[str]:
    """Run the author's part of feedback. Any crash in it is reported as a ContentError."""
    aids = subject.aids
    for trial in aids.probes:
        if not aids.valid(trial.arguments):
            yield f"feedback.py: valid rejects the probe {brief(trial)}"
            return
        aids.working(trial.expected, trial)
    for trial in sample_trials(subject):
        for answer in spoiled(trial.expected, depth=2):
            aids.fingerprint(answer, trial)
            aids.working(answer, trial)
        # Shrink with no aim, down to the smallest input that `axes` and `valid` allow.
        while smaller := next(candidates(aids, trial.arguments), None):
            trial = smaller
            aids.working(trial.expected, trial)
            if complaint := trial.compare(trial.expected, trial.expected):
                yield f"feedback.py: valid allows {brief(trial)}, where {complaint.message}"
                return
