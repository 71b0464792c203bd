"""Gather a class's work from files, folders and archives: one submission for each student."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path, PurePosixPath

from grader.intake.entries import Entry, archive_entries, file_entry, folder_entries
from grader.intake.errors import Unreadable
from grader.intake.files import read_entries
from grader.intake.layouts import Claim, recognise
from grader.intake.limits import MAX_CLASS_FILES
from grader.intake.plain import count_wrappers, is_one_project, plain_claims
from grader.intake.selection import CLUTTER, NOT_CODE, is_code, is_zip, latest_copies, stem

__all__ = ["PLAIN", "Batch", "LeftOut", "Submission", "Unreadable", "collect"]

PLAIN = "plain"


@dataclass(frozen=True, slots=True)
class Submission:
    """Can be pickled, and read in any process."""

    source: str
    student: str
    name: str = ""
    email: str = ""
    late: bool = False
    notes: tuple[str, ...] = ()  # safe to show to this student
    entries: tuple[Entry, ...] = field(default=(), repr=False)
    problem: str = ""  # why it is already known to be unreadable

    def read(self) -> dict[str, str]:
        """Sources by name. Raises Unreadable."""
        if self.problem:
            raise Unreadable(self.problem)
        return read_entries(self.entries)


@dataclass(frozen=True, slots=True)
class LeftOut:
    source: str
    reason: str


@dataclass(frozen=True, slots=True)
class Batch:
    submissions: list[Submission]
    left_out: list[LeftOut]
    layout: (
        str  # Canvas, Moodle, Blackboard, Brightspace, Gradescope or plain; several, with commas
    )


def collect(paths: Sequence[Path]) -> Batch:
    """Never raises for a bad path: it becomes a submission that gives the reason when read."""
    from_lms: list[Submission] = []
    plain: list[Submission] = []
    left_out: list[LeftOut] = []
    layouts: set[str] = set()
    for path in dict.fromkeys(paths):
        entry = file_entry(path)
        try:
            entries = _list(path, entry, left_out)
            lms, claims = recognise(entries)
        except Unreadable as error:
            plain.append(Submission(entry.source, stem(entry.name), problem=str(error)))
            continue
        layouts.add(lms or PLAIN)
        from_lms += _distinct(_submissions(claims, left_out), _with_name)
        rest = _unclaimed(entries, claims)
        if lms:  # stray code may be a student's, sent by mail
            claims = [_lone(entry) for entry in rest if is_code(entry)]
        elif entries == [entry]:  # a file that the user named, whatever its kind
            claims = [_lone(entry)]
        else:
            claims = _plain(path, entry, rest)
        plain += _submissions(claims, left_out)
        left_out += [LeftOut(entry.source, NOT_CODE) for entry in _unclaimed(rest, claims)]
    if len(plain) > 1 and len({submission.student for submission in plain}) == 1:
        plain = _distinct(plain, _parent)
    plain = _distinct(plain, lambda submission: submission.source)
    return Batch(from_lms + plain, left_out, ", ".join(sorted(layouts - {PLAIN})) or PLAIN)


def _list(path: Path, entry: Entry, left_out: list[LeftOut]) -> list[Entry]:
    if path.is_dir():
        entries = list(islice(folder_entries(path), MAX_CLASS_FILES + 1))
    elif is_zip(entry) and not recognise([entry])[0]:
        entries = archive_entries(path)
    else:
        return [entry]
    if len(entries) > MAX_CLASS_FILES:
        raise Unreadable(f"{entry.name} holds over {MAX_CLASS_FILES:,} files. Grade it in parts.")
    left_out += [LeftOut(entry.source, CLUTTER) for entry in entries if entry.is_clutter]
    return [entry for entry in entries if not entry.is_clutter]


def _plain(path: Path, holder: Entry, entries: Sequence[Entry]) -> list[Claim]:
    wrappers = count_wrappers(entries)
    is_folder = path.is_dir()
    if (wrappers or not is_folder) and is_one_project(entries):
        first = next(filter(is_code, entries))
        student = first.parts[0] if is_folder else stem(holder.name)
        source = f"{holder.source}/{student}" if is_folder else holder.source
        return [Claim(entry, entry.parts, source, student) for entry in entries]
    return plain_claims(entries, wrappers)


def _lone(entry: Entry) -> Claim:
    return Claim(entry, (entry.name,), "", stem(entry.name), alias=entry.source)


def _unclaimed(entries: Sequence[Entry], claims: Sequence[Claim]) -> list[Entry]:
    claimed = {claim.entry.source for claim in claims}
    return [entry for entry in entries if entry.source not in claimed]


def _submissions(claims: Sequence[Claim], left_out: list[LeftOut]) -> list[Submission]:
    by_student: dict[tuple[str, ...], list[Claim]] = defaultdict(list)
    for claim in claims:
        by_student[claim.student, claim.name, claim.alias].append(claim)
    return [_last_attempt(own, left_out) for own in by_student.values()]


def _last_attempt(claims: Sequence[Claim], left_out: list[LeftOut]) -> Submission:
    """The last attempt that holds code: a report sent afterwards does not replace it."""
    files = [(claim, claim.entry._replace(parts=claim.parts)) for claim in claims if claim.parts]
    attempts = sorted({claim.attempt for claim in claims})
    chosen = max((claim.attempt for claim, file in files if is_code(file)), default=attempts[-1])
    current = [file for claim, file in files if claim.attempt == chosen]
    code, older = latest_copies([file for file in current if is_code(file)])

    notes = [f"{'/'.join(file.parts)} was left out. {reason}" for file, reason in older[:5]]
    if attempts[1:]:
        which = "the last" if chosen == attempts[-1] else "the last that holds code"
        notes.insert(0, f"Of your {len(attempts)} attempts, {which} was graded.")
    left_out += [LeftOut(file.source, reason) for file, reason in older]
    for claim in claims:
        if not claim.parts:
            left_out.append(LeftOut(claim.entry.source, "The LMS's receipt."))
        elif claim.attempt != chosen:
            left_out.append(LeftOut(claim.entry.source, "Another attempt was graded."))
    left_out += [LeftOut(file.source, NOT_CODE) for file in current if code and not is_code(file)]

    entries = code or current
    own = [claim for claim in claims if claim.attempt == chosen]
    first = own[0]
    lone_source = entries[0].source if entries else first.entry.source
    return Submission(
        source=first.folder if first.folder and entries[1:] else lone_source,
        student=first.student,
        name=first.name,
        email=first.email,
        late=any(claim.late for claim in own),
        notes=tuple(notes),
        entries=tuple(entries),
    )


def _distinct(
    submissions: Sequence[Submission], longer_id: Callable[[Submission], str]
) -> list[Submission]:
    """Give a longer id to those that share one, so that no output can confuse them."""
    counts = Counter(submission.student for submission in submissions)
    return [
        replace(each, student=longer_id(each)) if counts[each.student] > 1 else each
        for each in submissions
    ]


def _with_name(submission: Submission) -> str:
    return f"{submission.student} ({submission.email or submission.name or submission.source})"


def _parent(submission: Submission) -> str:
    """For `*/hw1.py`, where the folders name the students."""
    return PurePosixPath(submission.source).parent.name or submission.student
