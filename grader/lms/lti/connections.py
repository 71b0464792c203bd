"""Connect an LMS course to one of ours. That takes someone who is an instructor of both."""

from collections.abc import Sequence

from itsdangerous import BadData, URLSafeTimedSerializer
from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from grader.course import accounts, audit_log, courses, identities
from grader.course.errors import NotFound, Refused
from grader.course.locks import lock
from grader.course.models.lti import LmsCourse
from grader.course.models.people import Course, Enrolment, Role, User
from grader.lms.lti import members
from grader.lms.lti.claims import Claims
from grader.lms.lti.launches import Launch

CODE_MINUTES = 15
_BAD_CODE = "That code is incomplete, used or too old. Reload its page, and copy it again."


def lms_course_of(db: Session, launch: Launch) -> LmsCourse | None:
    """None if it is not connected yet, and this person may connect it. Else raises Refused."""
    claims = launch.claims
    if claims.context is None:
        raise Refused("Open this link from inside a course in your LMS.")
    if claims.role is None:
        raise Refused("Only the students, assistants and instructors of the course can open this.")
    same = select(LmsCourse).filter_by(platform_id=launch.platform.id, context_id=claims.context.id)
    if (found := db.scalar(same)) is None and claims.role is not Role.INSTRUCTOR:
        raise Refused("This course is not connected yet. Its instructor must open the link first.")
    return found


def note_services(lms_course: LmsCourse, claims: Claims) -> None:
    lms_course.title = claims.course_title
    lms_course.roster_url = claims.roster.context_memberships_url or lms_course.roster_url
    lms_course.columns_url = claims.grades.lineitems or lms_course.columns_url


def taught_by(db: Session, user: User | None) -> list[Course]:
    mine = courses.enrolments_of(db, user) if user else ()
    return [each.course for each in mine if each.role is Role.INSTRUCTOR]


def may_create(launch: Launch, user: User | None) -> bool:
    granted = user is not None and (user.is_admin or user.may_create_courses)
    return granted or launch.platform.instructors_create_courses


def connect_taught(db: Session, launch: Launch, slug: str) -> None:
    user = identities.user_of(db, launch.claims.who)
    if user is None or (course := _taught(db, user, slug)) is None:
        raise Refused("Choose a course that you teach here.")
    _connect(db, launch, course, user)


def connect_new(db: Session, launch: Launch, slug: str, title: str, zone_name: str) -> None:
    user = identities.user_of(db, launch.claims.who)
    if not may_create(launch, user):
        raise Refused("Ask an administrator to let you create courses.")
    user = user or members.new_account(db, launch.claims.who, launch.claims)
    course = courses.create_course(db, slug, title, zone_name)
    course.join_code = None  # students come through the LMS, and a code would make second accounts
    courses.enrol(db, course, user, Role.INSTRUCTOR)
    _connect(db, launch, course, user)


def code_for(instructor: Enrolment, secret_key: str) -> str:
    """For an LMS's frame, where our cookies do not reach. It connects courses, never accounts."""
    token, course = accounts.sign_in_token(instructor.user), instructor.course
    return _codes(secret_key).dumps([token, course.slug, course.connection_generation])


def connect_by_code(
    db: Session, launch: Launch, code: str, secret_key: str, signed_in: User | None
) -> None:
    """Only someone who is also signed in as the code's maker is taken to be them."""
    try:
        token, slug, generation = _codes(secret_key).loads(code.strip(), CODE_MINUTES * 60)
    except BadData:
        raise Refused(_BAD_CODE) from None
    user = accounts.user_by_token(db, token)
    if user is None or (course := _taught(db, user, slug)) is None:
        raise Refused(_BAD_CODE)
    unspent = update(Course).filter_by(id=course.id, connection_generation=generation)
    if not db.connection().execute(unspent.values(connection_generation=generation + 1)).rowcount:
        raise Refused(_BAD_CODE)
    if user is signed_in:
        identities.connect(db, launch.claims.who, user)
    _connect(db, launch, course, user)


def connected_to(db: Session, course: Course) -> Sequence[LmsCourse]:
    return db.scalars(select(LmsCourse).filter_by(course_id=course.id).order_by(LmsCourse.id)).all()


def by_id(db: Session, course: Course, lms_course_id: int) -> LmsCourse:
    if found := db.scalar(select(LmsCourse).filter_by(id=lms_course_id, course_id=course.id)):
        return found
    raise NotFound


def disconnect(db: Session, lms_course: LmsCourse, by: User) -> None:
    """People and their work stay, and so does what the LMS was already sent."""
    audit_log.record(db, lms_course.course, by, f"Disconnected the LMS course {lms_course.title}.")
    db.execute(delete(LmsCourse).filter_by(id=lms_course.id))


def _taught(db: Session, user: User, slug: str) -> Course | None:
    return next((each for each in taught_by(db, user) if each.slug == slug), None)


def _connect(db: Session, launch: Launch, course: Course, by: User) -> None:
    lock(db, course)
    if lms_course_of(db, launch) or launch.claims.context is None:
        raise Refused("This LMS course is connected already.")
    title, context_id = launch.claims.course_title, launch.claims.context.id
    db.add(LmsCourse(course=course, platform=launch.platform, context_id=context_id, title=title))
    audit_log.record(db, course, by, f"Connected the course {title} of {launch.platform.name}.")


def _codes(secret_key: str) -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(secret_key, salt="lti connection")
