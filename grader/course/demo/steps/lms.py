"""A connected LMS course. It has no roster or column to call, so the demo reaches no other host."""

from grader.course.demo.build import Demo
from grader.course.models.lti import LmsCourse, Member, Platform

ORDER = 95

_SITE = "https://lms.invalid"


def add(demo: Demo) -> None:
    platform = Platform(
        name="Example LMS (synthetic)",
        issuer=_SITE,
        client_id="demo",
        deployment_ids="1",
        authorization_url=f"{_SITE}/auth",
        keys_url=f"{_SITE}/keys",
        token_url=f"{_SITE}/token",
    )
    theirs = LmsCourse(course=demo.course, platform=platform, context_id="1", title="ML 101")
    demo.db.add(theirs)
    demo.db.flush()
    for each in demo.students:
        subject = str(each.id)
        demo.db.add(
            Member(lms_course_id=theirs.id, enrolment=each, subject=subject, role=each.role)
        )
