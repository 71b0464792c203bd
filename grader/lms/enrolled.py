"""Find the row of each of a course's students in a gradebook. A doubtful match is no match."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from grader.course.models.people import Enrolment
from grader.lms.matching import Matching, id_key, mailbox, name_key
from grader.lms.sheet import Gradebook, Person


class _Key(NamedTuple):
    words: str
    of_student: Callable[[Enrolment], str]
    of_person: Callable[[Person], str]
    safe: Callable[[Enrolment, Person], bool] = lambda *_: True


def match_enrolled(gradebook: Gradebook, students: Sequence[Enrolment]) -> Matching:
    """The surest field goes first, and those whom one misses try the next.

    What staff imported comes before what students typed, so nobody can take a classmate's row.
    """
    keys = [
        _Key("email address", lambda s: "" if s.user.self_claimed else _email(s), _address),
        _Key("student number", _number, lambda p: id_key(p.number), _names_agree),
        _Key("login", _number, lambda p: id_key(p.login), _names_agree),
        _Key("login", lambda s: mailbox(_email(s)), lambda p: id_key(p.login), _may_be),
        _Key("email address", _email, _address, _no_other_number),
        _Key("name", lambda s: name_key(s.user.name), lambda p: name_key(p.name), _no_other_id),
    ]
    if gradebook.lms == "Canvas":  # Moodle numbers its participants anew for each assignment
        keys.insert(0, _Key("Canvas id", lambda s: id_key(s.lms_id), _lms_id, _no_other_number))
        keys.insert(3, _Key("Canvas id", _number, _lms_id, _names_agree))
    rows: dict[int, list[Person]] = {}
    claimed, used = set(), {}
    for key in keys:
        people = _only_holders(map(key.of_person, gradebook.people))
        for value, place in _only_holders(map(key.of_student, students)).items():
            if value not in people or place in rows or people[value] in claimed:
                continue
            if key.safe(students[place], person := gradebook.people[people[value]]):
                rows[place], used[key.words] = [person], True
                claimed.add(people[value])
    unmatched = {at: "no row is surely theirs" for at in range(len(students)) if at not in rows}
    return Matching(" or ".join(used), rows, unmatched)


def _only_holders(values: Iterable[str]) -> dict[str, int]:
    """The place of each value that occurs once."""
    places = defaultdict(list)
    for place, value in enumerate(values):
        places[value].append(place)
    return {value: found[0] for value, found in places.items() if value and len(found) == 1}


def _email(student: Enrolment) -> str:
    return id_key(student.user.email or "")


def _number(student: Enrolment) -> str:
    return id_key(student.student_id)


def _address(person: Person) -> str:
    return id_key(person.email or person.login)


def _lms_id(person: Person) -> str:
    return id_key(person.lms_id)


def _names_agree(student: Enrolment, person: Person) -> bool:
    """One student's number may be another's id in the LMS."""
    return not set(name_key(student.user.name).split()).isdisjoint(name_key(person.name).split())


def _no_other_number(student: Enrolment, person: Person) -> bool:
    return not (student.student_id and person.number) or _number(student) == id_key(person.number)


def _may_be(student: Enrolment, person: Person) -> bool:
    return _names_agree(student, person) and _no_other_number(student, person)


def _no_other_id(student: Enrolment, person: Person) -> bool:
    other_address = student.user.email_vouched and person.email
    return _no_other_number(student, person) and not other_address
