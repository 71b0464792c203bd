"""Links to assignments: choosing one for the LMS, and learning which gradebook column it has."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from joserfc.jwk import RSAKey
from msgspec import Struct, field
from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from grader.course import audit_log
from grader.course.errors import Refused
from grader.course.locks import lock
from grader.course.models.assignments import Assignment, Item
from grader.course.models.base import utc_now
from grader.course.models.lti import GradeColumn, LmsCourse, Score
from grader.course.models.people import Course, Enrolment, Role
from grader.course.terms import Policy
from grader.lms import outbound
from grader.lms.lti import keys
from grader.lms.lti.claims import COLUMNS_SCOPE, DEEP_LINKING, LTI, Claims
from grader.lms.lti.launches import Launch
from grader.lms.lti.services import Services

_PARAMETER = "grader_link"
_MEDIA_TYPE = "application/vnd.ims.lis.v2.lineitemcontainer+json"
_LOOK_FOR = timedelta(days=1)  # a choice that was never saved in the LMS makes no column


class Choice(NamedTuple):
    assignment: Assignment
    max_points: float


class _LineItem(Struct):
    id: str
    key: str | None = field(name="resourceId", default=None)


def choices(db: Session, course: Course) -> list[Choice]:
    totals: dict[Assignment, float] = {}
    for item in Policy(db, course, []).items.values():
        totals[item.assignment] = totals.get(item.assignment, 0) + item.weight
    return [Choice(*each) for each in totals.items()]


def require_chooser(claims: Claims) -> None:
    if claims.role not in (Role.INSTRUCTOR, Role.ASSISTANT) or claims.is_test_student:
        raise Refused("Only the course's staff can add links.")
    if claims.deep_linking and "ltiResourceLink" not in claims.deep_linking.accept_types:
        raise Refused("The LMS takes no links here. Add one as an assignment or a module item.")


def answer(
    db: Session, launch: Launch, lms_course: LmsCourse, chosen: str, launch_url: str, key: RSAKey
) -> str:
    """The signed reply to a deep-linking launch. `chosen` is an assignment's id, or "course"."""
    claims, course = launch.claims, lms_course.course
    assert claims.deep_linking
    link: dict[str, Any] = {"type": "ltiResourceLink", "title": course.title, "url": launch_url}
    link["window"] = {"targetName": "_blank"}
    if chosen != "course":
        offered = {str(each.assignment.id): each for each in choices(db, course)}
        if chosen not in offered:
            raise Refused("Choose one of the assignments.")
        assignment, max_points = offered[chosen]
        column = GradeColumn(
            lms_course=lms_course, assignment=assignment, key=secrets.token_hex(16)
        )
        db.add(column)
        link |= {"title": assignment.title, "custom": {_PARAMETER: column.key}}
        if max_points and claims.deep_linking.accept_lineitem:
            link["lineItem"] = {
                "label": assignment.title,
                "scoreMaximum": max_points,
                "resourceId": column.key,
            }
    reply = {
        "iss": launch.platform.client_id,
        "aud": launch.platform.issuer,
        "nonce": secrets.token_urlsafe(16),
        f"{LTI}deployment_id": claims.deployment_id,
        f"{LTI}message_type": "LtiDeepLinkingResponse",
        f"{LTI}version": claims.version,
        f"{DEEP_LINKING}content_items": [link],
    }
    if claims.deep_linking.data is not None:
        reply[f"{DEEP_LINKING}data"] = claims.deep_linking.data
    return keys.sign(key, reply)


def follow(db: Session, lms_course: LmsCourse, claims: Claims) -> Assignment | None:
    """The assignment that a launch leads to, whose column is noted on the way.

    A link that was copied from an earlier course leads to the assignment with the same title.
    """
    url, key = claims.grades.lineitem, _key_in(claims)
    here = select(GradeColumn).filter_by(lms_course_id=lms_course.id)
    known = db.scalar(here.filter_by(url=url)) if url else None
    if known and key in (known.key, ""):
        return known.assignment
    first = db.scalar(select(GradeColumn).filter_by(key=key).order_by(GradeColumn.id).limit(1))
    if first is None or (assignment := _in_course(db, first.assignment, lms_course)) is None:
        if known:
            known.url = None
            db.execute(delete(Score).filter_by(column_id=known.id))
        return None
    if url:
        waiting = db.scalar(here.filter_by(key=first.key, url=None))
        copy = {"lms_course_id": lms_course.id, "assignment_id": assignment.id, "key": first.key}
        _note_url(db, lms_course, waiting or GradeColumn(**copy), url, known)
    return assignment


def only_item(db: Session, assignment: Assignment | None, viewer: Enrolment) -> Item | None:
    """What to open at once: the assignment's one item, if that is open."""
    if assignment is None or len(assignment.items) != 1:
        return None
    item = assignment.items[0]
    terms = Policy(db, viewer.course, [viewer.id]).terms(viewer.id, item.content_id, item.kind)
    return item if terms.open_to(viewer, utc_now()) else None


def awaiting_columns(db: Session) -> Sequence[LmsCourse]:
    new = select(GradeColumn.lms_course_id).where(
        GradeColumn.url.is_(None), GradeColumn.created_at > utc_now() - _LOOK_FOR
    )
    listing = select(LmsCourse).where(LmsCourse.id.in_(new), LmsCourse.columns_url.is_not(None))
    return db.scalars(listing).all()


def look_up(db: Session, lms_course: LmsCourse, services: Services) -> None:
    """Ask for the columns of links that no one has opened yet. Raises RemoteFault."""
    listing = lms_course.columns_url or ""
    pages = services.pages(listing, COLUMNS_SCOPE, _MEDIA_TYPE, list[_LineItem])
    urls = {each.key: each.id for page in pages for each in page}
    lock(db, lms_course.course)
    ours = db.scalars(select(GradeColumn).filter_by(lms_course_id=lms_course.id)).all()
    holders = {column.url: column for column in ours}
    for column in ours:
        url = urls.get(column.key, "")
        holder = holders.get(url)
        # An LMS may go on listing a column under the key that its link had before.
        is_newer = holder is None or holder.id < column.id
        if column.url is None and is_newer and outbound.same_origin(url, listing):
            _note_url(db, lms_course, column, url, holder)
            holders[url] = column


def _key_in(claims: Claims) -> str:
    said = claims.custom.get(_PARAMETER) if isinstance(claims.custom, dict) else None
    return said if isinstance(said, str) and said.isalnum() else ""


def _in_course(db: Session, assignment: Assignment, lms_course: LmsCourse) -> Assignment | None:
    if assignment.course_id == lms_course.course_id:
        return assignment
    same = select(Assignment).filter_by(course_id=lms_course.course_id, title=assignment.title)
    found = db.scalars(same).all()
    return found[0] if len(found) == 1 else None


def _note_url(
    db: Session, lms_course: LmsCourse, column: GradeColumn, url: str, former: GradeColumn | None
) -> None:
    """`former` had the URL until its link was chosen anew."""
    if former:
        former.url = None
        db.flush()
    column.url = url
    db.add(column)
    db.flush()
    if former:  # the LMS still shows these, so each must be replaced or emptied
        db.execute(update(Score).filter_by(column_id=former.id).values(column_id=column.id))
    what = f"Began sending the scores of {column.assignment.title} to {lms_course.title}."
    audit_log.record(db, lms_course.course, None, what)
