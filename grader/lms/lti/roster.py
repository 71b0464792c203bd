"""Bring a course's people into line with an LMS course's."""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from grader.course import audit_log, identities, people
from grader.course.errors import Refused
from grader.course.identities import Subject
from grader.course.models.base import utc_now
from grader.course.models.identities import Protocol
from grader.course.models.lti import LmsCourse, Member
from grader.course.models.people import Role, User
from grader.lms.lti import keys, members
from grader.lms.lti.batches import committed_batches
from grader.lms.lti.claims import ROSTER_SCOPE, RosterEntry
from grader.lms.lti.services import Services

MAX_MEMBERS = 50_000
_MEDIA_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
_PER_COMMIT = 25


class _Page(Struct):
    members: list[RosterEntry]


class Synced(NamedTuple):
    students: int
    added: int
    dropped: int

    def __str__(self) -> str:
        return (
            f"Students in the LMS: {self.students}. Added: {self.added}. Dropped: {self.dropped}."
        )


def sync(db: Session, lms_course: LmsCourse, by: User) -> Synced:
    """Commits. Nothing changes unless every page was read.

    Staff whom we do not know are left to their first launch, where they can name their account.
    """
    listed = _fetch(db, lms_course)
    added = 0
    for subjects in committed_batches(db, lms_course.course, listed, _PER_COMMIT):
        theirs = select(Member).filter_by(lms_course_id=lms_course.id)
        theirs = theirs.where(Member.subject.in_(subjects)).options(joinedload(Member.enrolment))
        known = {member.subject: member for member in db.scalars(theirs)}
        for subject in subjects:
            entry = listed[subject]
            if member := known.get(subject) or _add(db, lms_course, subject, entry):
                members.refresh(db, member, entry, entry.lis_person_sourcedid)
                added += subject not in known
    students = sum(entry.role is Role.STUDENT for entry in listed.values())
    synced = Synced(students, added, _drop_absent(db, lms_course, listed, by))
    lms_course.synced_at = utc_now()
    audit_log.record(db, lms_course.course, by, f"Synced with {lms_course.title}. {synced}")
    db.commit()
    return synced


def _fetch(db: Session, lms_course: LmsCourse) -> dict[str, RosterEntry]:
    if not lms_course.roster_url:
        raise Refused(
            "The LMS does not share this course's roster. Its administrator can turn that on; "
            "then open any link from the LMS once."
        )
    listed: dict[str, RosterEntry] = {}
    with Services(lms_course.platform, keys.tool_key(db)) as services:
        for page in services.pages(lms_course.roster_url, ROSTER_SCOPE, _MEDIA_TYPE, _Page):
            for entry in page.members:
                if entry.status == "Active" and entry.role and not entry.is_test_student:
                    listed[str(entry.user_id)] = entry
            if len(listed) > MAX_MEMBERS:
                raise Refused(f"The LMS lists over {MAX_MEMBERS:,} people.")
    if not listed:
        raise Refused("The LMS lists no one, not even an instructor, so nothing was changed.")
    return listed


def _add(db: Session, lms_course: LmsCourse, subject: str, entry: RosterEntry) -> Member | None:
    who = Subject(Protocol.LTI, lms_course.platform.issuer, subject)
    user = identities.user_of(db, who)
    if user is None and entry.role is not Role.STUDENT:
        return None
    user = user or members.new_account(db, who, entry)
    return members.new_member(db, lms_course, subject, entry.role or Role.STUDENT, user)


def _drop_absent(
    db: Session, lms_course: LmsCourse, listed: dict[str, RosterEntry], by: User
) -> int:
    """Instructors stay, and so does anyone who is in another connected LMS course."""
    query = select(Member).join(LmsCourse).where(LmsCourse.course_id == lms_course.course_id)
    present = db.scalars(query.where(Member.role.is_not(None))).all()
    places = Counter(member.enrolment_id for member in present)
    absent = [
        member
        for member in present
        if member.lms_course_id == lms_course.id and member.subject not in listed
    ]
    dropped = 0
    for batch in committed_batches(db, lms_course.course, absent, _PER_COMMIT):
        for member in batch:
            member.role, enrolment = None, member.enrolment
            stays = places[enrolment.id] > 1 or enrolment.role is Role.INSTRUCTOR
            if not (stays or enrolment.dropped):
                people.drop(db, enrolment, by)
                member.dropped_by_sync = True
                dropped += 1
    return dropped
