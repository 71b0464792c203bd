"""Is the reference right, and is every right answer accepted?"""

from collections.abc import Iterator

from grader.judge.audit.subject import Subject, brief
from grader.judge.errors import blaming
from grader.judge.grading import LEAST_SHARE
from grader.judge.show import show
from grader.sandbox.limits import Limits

_SHARE_OF_MEMORY = 0.5
_ORACLE_SEEDS = 3


def reference_against_checker(subject: Subject) -> Iterator[str]:
    exercise = subject.exercise
    for batch in subject.batches():
        for trial in batch.trials:
            if complaint := trial.compare(trial.expected, trial.expected):
                reason = complaint.message
                yield f"checks.py: compare rejects the reference on {batch.where}: {reason}"
                return
    for trial in subject.probes.trials:
        if trial.answer_of(exercise.reference) != trial.expected:
            yield f"reference.py: it gives different answers to {brief(trial)}; seed its generator"
            return


def reference_against_oracle(subject: Subject) -> Iterator[str]:
    file = subject.exercise.folder / "oracle.py"
    if not file.exists():
        return
    oracle = subject.exercise.function_in(file.name)
    for batch in subject.batches(_ORACLE_SEEDS):
        for trial in batch.trials:
            with blaming(file, f"the oracle, given {brief(trial)},"):
                theirs = trial.answer_of(oracle)
            # Both ways round, since a checker may accept anything as good as `expected`.
            if trial.compare(theirs, trial.expected) or trial.compare(trial.expected, theirs):
                yield (
                    f"reference.py: it disagrees with the oracle on {batch.where}: {brief(trial)} "
                    f"gives {show(trial.expected)}, and the oracle {show(theirs)}"
                )
                return


def right_solutions(subject: Subject) -> Iterator[str]:
    full = subject.exercise.limits
    tight = Limits(full.cpu_seconds * LEAST_SHARE, int(full.memory_mb * _SHARE_OF_MEMORY))
    for file, source in subject.exercise.solutions.items():
        failure = subject.first_failure(source, subject.batches(), tight)
        if failure and failure.at_limit:
            # One slow run may be the host's doing, and must not hide what comes after it.
            failure = subject.first_failure(source, subject.batches(), tight)
        if failure and failure.at_limit:
            seconds = tight.cpu_seconds * failure.batch.time_factor
            yield (
                f"{file}: this right solution comes near a limit on {failure.batch.where}. It must "
                f"stay within {seconds:g} s and {tight.memory_mb} MB: make the cases "
                "smaller, or raise cpu_seconds or memory_mb"
            )
        elif failure:
            yield f"{file}: this right solution fails {failure.batch.where}: {failure.reason}"
