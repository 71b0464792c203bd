"""Tell whose each file is where no LMS says: a student is a file, or a folder."""

import re
from collections.abc import Sequence

from grader.intake.entries import Entry
from grader.intake.layouts import Claim
from grader.intake.selection import is_code, stem

# What students hand in by mistake. Other files, such as data, are taken for the teacher's own.
_MISTAKEN = re.compile(
    r"(?!index\.|readme\.).*\.(pdf|docx?|odt|pages|rtf|html?|rar|7z|tar|t?gz|pyc|r|rmd)",
    re.IGNORECASE,
)


def plain_claims(entries: Sequence[Entry], wrappers: int) -> list[Claim]:
    """`wrappers` counts the folders above the students."""
    coded = {_owner(entry, wrappers) for entry in entries if is_code(entry)}
    claims = []
    for entry in entries:
        top, *below = entry.parts[wrappers:] or entry.parts[-1:]
        if below:
            folder = entry.source.rsplit("/", len(below))[0]
            claims.append(Claim(entry, tuple(below), folder, top, alias=folder))
        elif is_code(entry) or (_MISTAKEN.fullmatch(top) and stem(top) not in coded):
            claims.append(Claim(entry, (top,), "", stem(top), alias=f"{len(claims)}"))
    return claims


def count_wrappers(entries: Sequence[Entry]) -> int:
    """A folder that holds all of several files of code holds the class, not one student."""
    paths = [entry.parts for entry in entries if is_code(entry)]
    if len(paths) < 2:
        paths = [entry.parts for entry in entries]
    if len(paths) < 2:
        return 0
    depth = 0
    while all(len(path) > depth + 1 and path[depth] == paths[0][depth] for path in paths):
        depth += 1
    return depth


def _owner(entry: Entry, wrappers: int) -> str:
    top, *below = entry.parts[wrappers:] or entry.parts[-1:]
    return top if below else stem(top)
