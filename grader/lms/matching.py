"""Find each student's row in a gradebook. A doubtful match is no match."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from grader.lms.sheet import Gradebook, Person, normalised
from grader.report.graded import Author


class Matching(NamedTuple):
    by: str  # which field matched, in words
    rows: dict[int, list[Person]]  # by the author's place in the list; a group has several
    unmatched: dict[int, str]  # why, by the author's place


class _Key(NamedTuple):
    words: str
    of_author: Callable[[Author], str]
    of_person: Callable[[Person], str]
    shared: bool = False  # whether several rows may rightly have it


def match_students(gradebook: Gradebook, authors: Sequence[Author]) -> Matching:
    """One field serves the whole class, since one student's SIS id may be another's LMS id."""
    keys = [
        _Key(f"{gradebook.lms} id", lambda a: id_key(a.student), lambda p: id_key(p.lms_id)),
        _Key("student number", lambda a: id_key(a.student), lambda p: id_key(p.number)),
        _Key("login", lambda a: id_key(a.student), lambda p: id_key(p.login)),
        _Key("email address", _address, lambda p: id_key(p.email or p.login)),
        _Key("email address", lambda a: id_key(a.student), lambda p: mailbox(p.email)),
        _Key("name", lambda a: name_key(a.student), lambda p: name_key(p.name)),
    ]
    if any(person.group for person in gradebook.people):
        # The number in a group's folder is the group's id, and may equal anyone's participant's.
        keys.insert(0, _Key("group", lambda a: name_key(a.name), lambda p: name_key(p.group), True))
    matchings = (_match(gradebook, authors, key) for key in keys)
    return max(matchings, key=lambda matching: len(matching.rows))


def _match(gradebook: Gradebook, authors: Sequence[Author], key: _Key) -> Matching:
    people: defaultdict[str, list[Person]] = defaultdict(list)
    for person in gradebook.people:
        people[key.of_person(person)].append(person)
    claims = Counter(map(key.of_author, authors))
    matching = Matching(key.words, {}, {})
    for place, author in enumerate(authors):
        value = key.of_author(author)
        rows = people[value] if value else []
        if not rows:
            matching.unmatched[place] = f"no row has this {key.words}"
        elif len(rows) > 1 and not key.shared:
            matching.unmatched[place] = f"{len(rows)} rows have this {key.words}"
        elif claims[value] > 1:
            matching.unmatched[place] = f"{claims[value]} submissions have this {key.words}"
        elif not key.shared and _someone_else(gradebook, author, rows[0]):
            matching.unmatched[place] = f"the row with this {key.words} is {rows[0].name}'s"
        else:
            matching.rows[place] = rows
    return matching


def _someone_else(gradebook: Gradebook, author: Author, person: Person) -> bool:
    """Moodle's folders and rows both give the full name, which guards against a group's id."""
    if gradebook.lms != "Moodle" or not author.name or not person.name:
        return False
    # Under blind marking a folder is named after the identifier, which the row's first cell holds.
    known = name_key(f"{person.name} {gradebook.rows[person.row].cells[0]}").split()
    return set(known).isdisjoint(name_key(author.name).split())


def _address(author: Author) -> str:
    return id_key(author.email or author.student)


def mailbox(email: str) -> str:
    return id_key(email.partition("@")[0])


def id_key(text: str) -> str:
    """A spreadsheet drops a number's leading zeros, and pandas may add ".0"."""
    text = normalised(text).casefold()
    return match[1] if (match := re.fullmatch(r"0*([1-9]\d*)(\.0)?", text)) else text


def name_key(text: str) -> str:
    """The same for "Okonta, Mira" and "mira_okonta"."""
    return " ".join(sorted(re.findall(r"[^\W_]+", id_key(text))))
