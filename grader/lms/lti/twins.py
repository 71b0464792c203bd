"""Find students who are on the roster twice, once from the LMS, for the instructor to join.

A shared address, id or name is only a hint: people can edit those in some LMSs.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from grader.course import addresses, identities
from grader.course.models.identities import Protocol
from grader.course.models.lti import Member
from grader.course.models.people import Course, Enrolment, Role, User
from grader.lms.lti import connections
from grader.lms.lti.batches import committed_batches
from grader.lms.sheet import normalised

_PER_COMMIT = 5
_MOST_RIVALS = 20  # or a placeholder that a whole class shares would pair everyone with everyone


class Entry(NamedTuple):
    enrolment_id: int
    name: str
    email: str | None
    student_id: str
    vouched: bool

    @property
    def hints(self) -> dict[str, str]:
        name = " ".join(sorted(normalised(self.name).casefold().replace(",", " ").split()))
        found = {"address": self.email, "id": self.student_id, "name": name}
        return {what: value for what, value in found.items() if value}


class Twins(NamedTuple):
    from_lms: Entry
    here: Entry
    contested: bool = False  # someone else has something in common with one of the two
    whole_class: bool = False  # the LMS's roster was read, so any rival is known

    @property
    def enrolment_ids(self) -> tuple[int, int]:
        return self.from_lms.enrolment_id, self.here.enrolment_id

    @property
    def key(self) -> str:
        return "-".join(map(str, self.enrolment_ids))

    @property
    def shared(self) -> list[str]:
        theirs = self.here.hints
        return [what for what, value in self.from_lms.hints.items() if theirs.get(what) == value]

    @property
    def likely(self) -> bool:
        unrivalled = self.whole_class and not self.contested
        return unrivalled and self.here.vouched and len(self.shared) > 1


def outsiders(db: Session, course: Course) -> list[Entry]:
    """The students whom no connected LMS course knows, and whose scores so go nowhere."""
    query = (
        select(Enrolment.id, User.name, User.email, Enrolment.student_id, User.email_vouched)
        .join(User)
        .where(Enrolment.course_id == course.id, Enrolment.role == Role.STUDENT, ~Enrolment.dropped)
        .where(~select(Member.id).where(Member.enrolment_id == Enrolment.id).exists())
    )
    return [Entry(*row) for row in db.execute(query.order_by(User.name))]


def find(db: Session, course: Course) -> list[Twins]:
    """Each entry is in one pair at most: the one with the most in common."""
    by_hint: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for outsider in outsiders(db, course):
        for hint in outsider.hints.items():
            by_hint[hint].append(outsider)
    if not by_hint:
        return []
    query = (
        select(Enrolment.id, User.name, Member.email, Member.student_id, User.email_vouched)
        .select_from(Member)
        .join(Enrolment)
        .join(User)
        .where(Enrolment.course_id == course.id, Enrolment.role == Role.STUDENT)
        .where(~Enrolment.dropped, ~Member.has_no_twin)
        .order_by(User.name)
    )
    possible = dict.fromkeys(
        Twins(entry, outsider)
        for entry in (Entry(*row) for row in db.execute(query))
        for hint in entry.hints.items()
        for outsider in by_hint.get(hint, ())[:_MOST_RIVALS]
    )
    matches = Counter(each for pair in possible for each in pair.enrolment_ids)
    whole_class = all(each.synced_at for each in connections.connected_to(db, course))
    pairs, paired = [], set[int]()
    for pair in sorted(possible, key=lambda pair: -len(pair.shared)):
        if paired.isdisjoint(pair.enrolment_ids):
            contested = any(matches[each] > 1 for each in pair.enrolment_ids)
            pairs.append(pair._replace(contested=contested, whole_class=whole_class))
            paired.update(pair.enrolment_ids)
    return sorted(pairs, key=lambda pair: pair.likely)


def join(db: Session, course: Course, pair_keys: Collection[str], by: User) -> int:
    """Commits. The roster's account is kept only if the instructor's word counts for all of it.

    Otherwise its place and work in this course pass to the LMS's account, which gains nothing else.
    """
    chosen = [pair for pair in find(db, course) if pair.key in pair_keys]
    out_of_reach = set(db.scalars(addresses.not_vouchable(by)))
    for batch in committed_batches(db, course, chosen, _PER_COMMIT):
        for pair in batch:
            from_lms, here = (db.get(Enrolment, each) for each in pair.enrolment_ids)
            if not (from_lms and here):  # a second click
                continue
            ours = out_of_reach.isdisjoint((here.user_id, from_lms.user_id))
            known_as = {each.protocol for each in identities.identities_of(db, here.user)}
            free = pair.here.vouched and Protocol.LTI not in known_as
            if ours and free and identities.is_lms_only(db, from_lms.user):
                identities.absorb(db, from_lms.user, into=here.user, by=by)
                identities.shut_out_others(here.user)
            else:
                identities.join_enrolments(db, here, into=from_lms, by=by)
    return len(chosen)


def keep_apart(db: Session, course: Course, pair_keys: Collection[str]) -> None:
    chosen = [pair.from_lms.enrolment_id for pair in find(db, course) if pair.key in pair_keys]
    db.execute(update(Member).where(Member.enrolment_id.in_(chosen)).values(has_no_twin=True))
