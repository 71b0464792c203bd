"""Give the people of an LMS course their accounts and their places in ours."""

from contextlib import suppress

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from grader.course import accounts, audit_log, courses, identities, people
from grader.course.errors import Refused
from grader.course.identities import BY_RIGHTS, Subject
from grader.course.locks import lock
from grader.course.models.identities import Identity
from grader.course.models.lti import LmsCourse, Member
from grader.course.models.people import Enrolment, Role, User
from grader.lms.lti.claims import Claims, Person, tidy


def linkable(db: Session, claims: Claims, signed_in: User | None) -> User | None:
    """The signed-in account, unless the LMS knows it as someone else, as on a shared computer."""
    if signed_in is None or identities.is_someone_else(db, claims.who, signed_in):
        return None
    return signed_in


def may_have_account(db: Session, claims: Claims, *, single_sign_on: bool) -> bool:
    """Whether it is worth asking a newcomer to sign in before an account is made for them."""
    if claims.role is not Role.STUDENT:
        return True
    holder = linkable(db, claims, accounts.user_by_email(db, claims.address))
    if holder is None:
        return False
    return single_sign_on or bool(holder.password_hash and accounts.passwords_on())


def new_account(db: Session, who: Subject, person: Person) -> User:
    """The address is not vouched for, since an LMS may let people edit their own."""
    free = person.address and accounts.user_by_email(db, person.address) is None
    name = person.full_name or tidy(person.address or f"LMS user {who.subject[:12]}")
    user = accounts.create_user(db, name, person.address if free else None)
    db.add(Identity(user=user, **who._asdict()))
    return user


def admit(db: Session, lms_course: LmsCourse, claims: Claims, user: User) -> Enrolment:
    """Bring the person's place in the course up to date with their launch."""
    lock(db, lms_course.course)
    member = db.scalar(select(Member).filter_by(lms_course_id=lms_course.id, subject=claims.sub))
    member = member or new_member(db, lms_course, claims.sub, claims.role or Role.STUDENT, user)
    refresh(db, member, claims, claims.records.person_sourcedid)
    if claims.role is Role.STUDENT and member.role is not Role.STUDENT:
        raise Refused(
            "The LMS sent you as a student, but you are this course's only instructor. To see "
            "what students see, come as an instructor and choose View as a student."
        )
    if member.enrolment.dropped:
        raise Refused("You were dropped from this course. Ask its instructor to add you again.")
    return member.enrolment


def new_member(db: Session, lms_course: LmsCourse, subject: str, role: Role, user: User) -> Member:
    """Someone who has a place already keeps any greater role, and stays dropped if they were."""
    course = lms_course.course
    if (enrolment := courses.enrolment_of(db, course, user)) is None:
        enrolment = Enrolment(course=course, user=user, role=role, dropped=False)
    elif {role, None}.isdisjoint(db.scalars(select(Member.role).filter_by(enrolment=enrolment))):
        # If another section may have said the same, a lesser role was set here since, and stands.
        enrolment.role = max(enrolment.role, role, key=BY_RIGHTS.index)
    member = Member(lms_course_id=lms_course.id, enrolment=enrolment, subject=subject, role=role)
    db.add(member)
    audit_log.record(db, course, None, f"Came from {lms_course.title} as {role}.", enrolment)
    return member


def refresh(db: Session, member: Member, person: Person, student_id: str | None) -> None:
    """A role that was set here stands until the LMS's own changes."""
    enrolment, role = member.enrolment, person.role
    member.email = person.address or member.email or ""
    member.student_id = tidy(student_id or "") or member.student_id or ""
    if enrolment.dropped:  # perhaps on leaving another section, which is another LMS course
        left = update(Member).filter_by(enrolment_id=enrolment.id, dropped_by_sync=True)
        if db.scalars(left.values(dropped_by_sync=False).returning(Member.id)).all():
            people.restore(db, enrolment, None)
    else:
        member.dropped_by_sync = False
    if role and role is not member.role:
        with suppress(Refused):  # a course keeps its last instructor, until it has another
            if role is not Role.INSTRUCTOR:
                courses.require_another_instructor(db, enrolment)
            what = f"The LMS changed the role from {enrolment.role} to {role}."
            if role is enrolment.role:
                what = f"Is {role} in the LMS again."
            audit_log.record(db, enrolment.course, None, what, enrolment)
            enrolment.role = member.role = role
