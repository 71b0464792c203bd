"""Tell whose each file is where no LMS says: a student is a file, or a folder."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence

from grader.intake.entries import Entry
from grader.intake.errors import Unreadable
from grader.intake.layouts import Claim
from grader.intake.selection import is_code, is_zip, stem

# What students hand in by mistake. Other files, such as data, are taken for the teacher's own.
_MISTAKEN = re.compile(
    r"(?!index\.|readme\.).*\.(pdf|docx?|odt|pages|rtf|html?|rar|7z|tar|t?gz|pyc|r|rmd)",
    re.IGNORECASE,
)
_IMPORT_LINE = re.compile(rb'^[ \t"]{0,20}(?:from|import) ([\w ,.]{1,200})', re.MULTILINE)
_SECTION = re.compile(r"(section|sec|lab|tutorial|recitation)[ _-]*[a-z]?\d*", re.IGNORECASE)
_LEAST_UNNAMED_SECTION = 6
_MAX_PROJECT_FILES = 10
_MAX_PROJECT_FILE_BYTES = 5 * 1024 * 1024


def plain_claims(entries: Sequence[Entry], wrappers: int) -> list[Claim]:
    """`wrappers` counts the folders above the students."""
    coded = {_owner(entry, wrappers) for entry in entries if is_code(entry)}
    sections = _sections(entries, wrappers)
    claims = [claim for own in sections.values() for claim in plain_claims(own, wrappers + 1)]
    for entry in entries:
        if _owner(entry, wrappers) in sections and entry.parts[wrappers + 1 :]:
            continue
        top, *below = entry.parts[wrappers:] or entry.parts[-1:]
        if below:
            folder = entry.source.rsplit("/", len(below))[0]
            claims.append(Claim(entry, tuple(below), folder, top, alias=folder))
        elif is_code(entry) or (_MISTAKEN.fullmatch(top) and stem(top) not in coded):
            claims.append(
                Claim(entry, (top,), "", stem(top), alias=f"{entry.source} {len(claims)}")
            )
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


def is_one_project(entries: Sequence[Entry]) -> bool:
    """Whether a few files are one student's: the others import all but one of them by name."""
    code = [entry for entry in entries if is_code(entry) and entry.name != "__init__.py"]
    if not 1 < len(code) <= _MAX_PROJECT_FILES or any(map(is_zip, code)):
        return False
    words: set[bytes] = set()
    for entry in code:
        try:
            lines = _IMPORT_LINE.findall(entry.read(_MAX_PROJECT_FILE_BYTES))
        except Unreadable:
            return False
        words |= set(re.findall(rb"\w+", b" ".join(lines))) - {stem(entry.name).encode()}
    words -= {name.encode() for name in sys.stdlib_module_names}
    names = [stem(entry.name).encode() for entry in code]
    return len(set(names)) == len(names) and sum(name not in words for name in names) == 1


def _sections(entries: Sequence[Entry], depth: int) -> dict[str, list[Entry]]:
    """The folders that hold many students each. One student's files are named like another's."""
    folders: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.parts[depth + 1 :]:
            folders[entry.parts[depth]].append(entry)
    members = {
        name: {_owner(entry, depth + 1).lower() for entry in own if is_code(entry)}
        for name, own in folders.items()
    }
    uses = Counter(member for own in members.values() for member in own)
    large = {name for name, own in members.items() if len(own) >= _LEAST_UNNAMED_SECTION}
    named = {name for name, own in members.items() if own and _SECTION.fullmatch(name)}
    return {
        name: folders[name]
        for name in folders
        if name in named or (name in large and len(large) > len(folders) / 2 > 0.5)
        if sum(uses[member] == 1 for member in members[name]) > 0.9 * len(members[name])
    }


def _owner(entry: Entry, wrappers: int) -> str:
    top, *below = entry.parts[wrappers:] or entry.parts[-1:]
    return top if below else stem(top)
