"""Work out what a roster would change in a course, and change it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from msgspec import Struct
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from grader.course import accounts, addresses, audit_log, people
from grader.course.errors import Refused
from grader.course.locks import lock
from grader.course.models.passwords import PasswordLink
from grader.course.models.people import Course, Enrolment, HeldPlace, Role, User

MAX_ENTRIES = 20_000
_DETAILS = {"student_id": "id", "lms_id": "Canvas id", "section": "section"}


class Entry(Struct, frozen=True, array_like=True):
    """A row of the file. What it lacks is empty, and never erases what the course has."""

    line: int
    name: str
    email: str = ""
    student_id: str = ""
    lms_id: str = ""
    section: str = ""
    flaw: str = ""  # why the row could not be read


class Action(StrEnum):
    LEAVE_OUT = "left out"
    DROP = "dropped"
    HOLD = "held"
    RESTORE = "restored"
    UPDATE = "updated"
    ADD = "added"
    KEEP = "unchanged"


@dataclass
class Step:
    action: Action
    entry: Entry
    note: str = ""
    user: User | None = None
    enrolment: Enrolment | None = None
    changes: dict[str, str] = field(default_factory=dict)  # of the enrolment
    user_changes: dict[str, str] = field(default_factory=dict)


class Import:
    """Nothing changes until `apply`. With `sync`, the students become exactly those listed."""

    def __init__(
        self, db: Session, course: Course, by: User | None, entries: Sequence[Entry], *, sync: bool
    ) -> None:
        if len(entries) > MAX_ENTRIES:
            raise Refused(f"A roster can have at most {MAX_ENTRIES:,} rows.")
        self._db, self._course, self._by, self._sync = db, course, by, sync
        enrolled = db.scalars(select(Enrolment).filter_by(course_id=course.id)).all()
        emails = {accounts.tidy_email(entry.email) for entry in entries if not entry.flaw}
        self._users = {u.email: u for u in db.scalars(select(User).where(User.email.in_(emails)))}
        self._by_user = {each.user_id: each for each in enrolled}
        self._by_id = {key: each for each in enrolled for key in _ids(each)}
        self._names = {_words(each.user.name) for each in enrolled}
        self._held = {place.user_id: place for place in people.held_places(db, course)}
        self._beyond_reach = set(db.scalars(addresses.beyond_reach(by)))
        self._not_vouchable = set(db.scalars(addresses.not_vouchable(by)))
        self._seen: dict[object, Entry] = {}
        self.steps = [self._plan(entry) for entry in entries]
        listed = {step.enrolment for step in self.steps}
        self.unlisted = [e for e in enrolled if not (e in listed or e.is_staff or e.dropped)]
        for each in self.unlisted if sync else []:
            entry = Entry(
                0, each.user.name, each.user.email or "", each.student_id, "", each.section
            )
            self.steps.append(Step(Action.DROP, entry, "Not in the file.", each.user, each))
        self.counts = Counter(step.action for step in self.steps)

    @property
    def summary(self) -> str:
        actions = (action for action in reversed(Action) if self.counts[action])
        return ", ".join(f"{self.counts[action]:,} {action}" for action in actions)

    def steps_for(self, action: Action) -> list[Step]:
        """Those with a note first."""
        return sorted((s for s in self.steps if s.action is action), key=lambda s: not s.note)

    def apply(self) -> None:
        if self._sync and self.counts[Action.LEAVE_OUT]:
            raise Refused(
                "Fix the rows that are left out first, or their students could be dropped."
            )
        db = self._db
        said: list[tuple[int, str]] = []
        for step in self.steps:
            if step.action is Action.ADD:
                self._add(step)
            elif step.action is Action.HOLD:
                self._hold(step)
            elif step.action in (Action.UPDATE, Action.RESTORE):
                self._update(step)
                if step.enrolment and (step.changes or step.user_changes):
                    said.append((step.enrolment.id, step.note))
        audit_log.record_each(db, self._course, self._by, said)
        if self._sync:
            self._drop_unlisted()
        if self.counts.keys() - {Action.KEEP, Action.LEAVE_OUT}:
            audit_log.record(db, self._course, self._by, f"Imported a roster: {self.summary}.")

    def _plan(self, entry: Entry) -> Step:
        try:
            entry = _tidied(entry)
            keys: list[object] = [*_ids(entry), *filter(None, [entry.email])]
            if earlier := next((self._seen[key] for key in keys if key in self._seen), None):
                if _identity(earlier) != _identity(entry):
                    raise Refused(f"Line {earlier.line} has the same address or id.")
                return Step(Action.KEEP, entry, f"Repeats line {earlier.line}.")
            step = self._match(entry)
            if step.enrolment in self._seen:
                raise Refused(f"Line {self._seen[step.enrolment].line} is for the same person.")
            self._seen.update(dict.fromkeys(filter(None, [*keys, step.enrolment]), entry))
            return step
        except Refused as refusal:
            return Step(Action.LEAVE_OUT, entry, str(refusal))

    def _match(self, entry: Entry) -> Step:
        """By id first: only staff give ids, whereas anyone can claim an address."""
        user = self._users.get(entry.email)
        by_email = self._by_user.get(user.id) if user else None
        by_ids = {self._by_id[key] for key in _ids(entry) if key in self._by_id}
        if len(found := by_ids | ({by_email} if by_email else set())) > 1:
            names = " and ".join(sorted(each.user.name for each in found))
            raise Refused(f"The address and ids belong to different people here: {names}.")
        enrolment = next(iter(found), None)
        if enrolment and enrolment.is_staff:
            return Step(Action.KEEP, entry, f"Stays an {enrolment.role}.", user, enrolment)
        if user and user.self_claimed and not by_ids:
            return self._plan_hold(entry, user, enrolment)
        if enrolment and enrolment.dropped and not self._sync:
            return Step(Action.KEEP, entry, "Was dropped, and stays so.", user, enrolment)
        if enrolment:
            return self._plan_update(entry, enrolment, address_is_free=user is None)
        namesake = _words(entry.name) in self._names
        return Step(Action.ADD, entry, "Someone of this name is here already." * namesake, user)

    def _plan_hold(self, entry: Entry, user: User, enrolment: Enrolment | None) -> Step:
        if enrolment and _ids(enrolment) and _ids(entry):
            raise Refused(f"{user.name}, who has another id, signs in with this address.")
        place = self._held.get(user.id)
        action = Action.KEEP if place and not _changes(entry, place) else Action.HOLD
        note = f"Held until confirmed: someone registered this address as {user.name}."
        return Step(action, entry, note, user, enrolment)

    def _plan_update(self, entry: Entry, enrolment: Enrolment, *, address_is_free: bool) -> Step:
        user = enrolment.user
        step = Step(Action.KEEP, entry, "", user, enrolment, _changes(entry, enrolment))
        notes = [
            f"Changed the {_DETAILS[name]} from {getattr(enrolment, name) or 'none'} to {value}."
            for name, value in step.changes.items()
        ]
        certain = entry.email == user.email or (entry.lms_id and entry.lms_id == enrolment.lms_id)
        listed, known = _words(entry.name), _words(user.name)
        if not (certain or listed <= known or known <= listed):
            raise Refused(f"{user.name} already has this id.")
        if entry.email and entry.email != user.email:
            if user.id not in self._beyond_reach and address_is_free and not user.password_hash:
                step.user_changes["email"] = entry.email
                notes.append("Changed the email address.")
            else:
                notes.append("Keeps the email address that the account has.")
        if (
            user.id not in self._not_vouchable
            and listed != known
            and entry.name.lower() != entry.email
        ):
            step.user_changes["name"] = entry.name
            notes.append("Changed the name.")
        if enrolment.dropped or step.changes or step.user_changes:
            step.action = Action.RESTORE if enrolment.dropped else Action.UPDATE
        step.note = " ".join(notes)
        return step

    def _drop_unlisted(self) -> None:
        listed = {step.user for step in self.steps if step.action is not Action.DROP}
        for place in self._held.values():
            if place.role is Role.STUDENT and place.user not in listed:
                self._db.delete(place)
        people.drop_all(self._db, self._course, self.unlisted, self._by)

    def _add(self, step: Step) -> None:
        entry = step.entry
        email = entry.email or None
        user = step.user or User(name=entry.name, email=email, email_vouched=bool(email))
        details = {name: getattr(entry, name) for name in _DETAILS}
        self._db.add(Enrolment(course_id=self._course.id, user=user, role=Role.STUDENT, **details))

    def _hold(self, step: Step) -> None:
        assert step.user
        place = self._held.get(step.user.id) or HeldPlace(
            course_id=self._course.id, user=step.user, name=step.entry.name, role=Role.STUDENT
        )
        for name, value in _changes(step.entry, place).items():
            setattr(place, name, value)
        self._db.add(place)

    def _update(self, step: Step) -> None:
        db, enrolment, user = self._db, step.enrolment, step.user
        assert enrolment and user
        people.restore(db, enrolment, self._by)
        if "email" in step.user_changes:
            user.email_vouched = True
            if user.email:  # links may have been sent to the wrong address
                db.execute(delete(PasswordLink).filter_by(user_id=user.id))
        for record, changes in ((enrolment, step.changes), (user, step.user_changes)):
            for name, value in changes.items():
                setattr(record, name, value)


def import_roster(
    db: Session, course: Course, by: User | None, entries: Sequence[Entry], *, sync: bool = False
) -> Import:
    # The lock makes a double click, or a student joining meanwhile, wait its turn.
    lock(db, course)
    planned = Import(db, course, by, entries, sync=sync)
    planned.apply()
    return planned


def _tidied(entry: Entry) -> Entry:
    if entry.flaw:
        raise Refused(entry.flaw)
    tidy = Entry(
        entry.line,
        accounts.one_line(entry.name, "a name"),
        entry.email and accounts.valid_email(entry.email),
        accounts.one_line(entry.student_id, "an id", required=False),
        accounts.one_line(entry.lms_id, "an id", required=False),
        accounts.one_line(entry.section, "a section", required=False),
    )
    if not (tidy.email or tidy.student_id or tidy.lms_id):
        raise Refused("The row has neither an email address nor an id.")
    return tidy


def _ids(record: Entry | Enrolment) -> list[tuple[str, str]]:
    ids = ("student", record.student_id), ("lms", record.lms_id)
    return [(kind, _unpadded(value)) for kind, value in ids if value]


def _unpadded(text: str) -> str:
    """A spreadsheet drops a number's leading zeros."""
    return text.casefold().lstrip("0")


def _identity(entry: Entry) -> object:
    return entry.email, _ids(entry), _words(entry.name)


def _words(name: str) -> frozenset[str]:
    """The same for "Okonta, Mira" and "Mira Okonta"."""
    return frozenset(re.findall(r"[^\W_]+", name.casefold()))


def _changes(entry: Entry, place: Enrolment | HeldPlace) -> dict[str, str]:
    changes = {}
    for name in _DETAILS:
        old, new = getattr(place, name) or "", getattr(entry, name)
        if new and new != old and new != old.lstrip("0"):
            changes[name] = new
    return changes
