"""Choose, by name alone, which of one student's files are read."""

import re
from collections.abc import Sequence

from grader.intake.entries import Entry

CLUTTER = "Left by an editor or the operating system."
NOT_CODE = "Not a script, a notebook or a zip."

# Browsers and Notepad add the second ending.
_CODE = re.compile(r"\.(?:(?:py|ipynb)(?:\.txt|\.json)?|zip)$", re.IGNORECASE)
_DOWNLOADED_AGAIN = re.compile(r" ?\((\d{1,3})\)(?=\.|$)")
_BACKUP = re.compile(r"^copy of |(?: - |[ -])copy ?\d*(?=\.|$)")
_ATTEMPT_FOLDER = re.compile(r"(attempt|submission|version)[ _-]?(\d{1,9})")


def is_code(entry: Entry) -> bool:
    return bool(_CODE.search(entry.name))


def is_zip(entry: Entry) -> bool:
    return entry.name.lower().endswith(".zip")


def stem(name: str) -> str:
    code = _CODE.search(name)
    return (name[: code.start()] if code else name.rpartition(".")[0]) or name


def latest_copies(entries: Sequence[Entry]) -> tuple[list[Entry], list[tuple[Entry, str]]]:
    """The last version of each file and folder; and the others, each with the reason."""
    kept = list(entries)
    older = []
    for depth in range(max((len(entry.parts) for entry in kept), default=0) if kept[1:] else 0):
        latest: dict[tuple[str, ...], tuple[int, str]] = {}
        versions = [_version(entry.parts, depth) for entry in kept]
        for original, version in versions:
            latest[original] = max(version, latest.get(original, version))
        current = []
        for entry, (original, (rank, _)) in zip(kept, versions, strict=True):
            if rank == latest[original][0]:
                current.append(entry)
            else:
                older.append((entry, f"Another version was graded: {latest[original][1]}."))
        kept = current
    return kept, older


def _version(parts: tuple[str, ...], depth: int) -> tuple[tuple[str, ...], tuple[int, str]]:
    """What the path down to this depth is a version of, and its rank among such versions."""
    if depth >= len(parts):
        return parts, (0, "")
    name, rank = parts[depth].lower(), 0
    if again := _DOWNLOADED_AGAIN.search(name):
        name, rank = _DOWNLOADED_AGAIN.sub("", name), int(again[1])
    if attempt := _ATTEMPT_FOLDER.fullmatch(name):
        name, rank = attempt[1], int(attempt[2])
    if _BACKUP.search(name):
        name, rank = _BACKUP.sub("", name), rank - 1000
    return (*parts[:depth], name), (rank, parts[depth])
