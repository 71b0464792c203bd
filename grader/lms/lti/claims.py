"""The parts of LTI's messages that we read, and what its roles mean here."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from grader.course import accounts
from grader.course.identities import Subject
from grader.course.models.identities import Protocol
from grader.course.models.people import Role

_SPEC = "https://purl.imsglobal.org/spec/"
LTI, DEEP_LINKING = f"{_SPEC}lti/claim/", f"{_SPEC}lti-dl/claim/"
SCORE_SCOPE = f"{_SPEC}lti-ags/scope/score"
COLUMNS_SCOPE = f"{_SPEC}lti-ags/scope/lineitem.readonly"
ROSTER_SCOPE = f"{_SPEC}lti-nrps/scope/contextmembership.readonly"
SCOPES = SCORE_SCOPE, COLUMNS_SCOPE, ROSTER_SCOPE

_MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"

Id = Annotated[str, Meta(pattern=r"\A[^\x00]{1,255}\Z")]


class Person(Struct, kw_only=True):
    """What a launch and a roster both say. Privacy settings may leave only the roles."""

    roles: list[str] = []
    name: str | None = None
    given_name: str | None = None
    family_name: str | None = None
    email: str | None = None

    @property
    def role(self) -> Role | None:
        return role_from(self.roles)

    @property
    def is_test_student(self) -> bool:
        return _TEST_USER in self.roles

    @property
    def full_name(self) -> str:
        parts = [self.name] if self.name else [self.given_name, self.family_name]
        return tidy(" ".join(filter(None, parts)))

    @property
    def address(self) -> str:
        email = accounts.tidy_email(self.email or "")
        return email if accounts.is_email(email) else ""


class RosterEntry(Person, kw_only=True):
    user_id: Id | int
    status: str = "Active"
    lis_person_sourcedid: str | None = None


class Context(Struct):
    id: Id
    title: str | None = None
    label: str | None = None


class ResourceLink(Struct):
    id: Id


class Grades(Struct, frozen=True):
    lineitem: str | None = None
    lineitems: str | None = None


class Roster(Struct, frozen=True):
    context_memberships_url: str | None = None


class Records(Struct, frozen=True):
    person_sourcedid: str | None = None


class DeepLinking(Struct):
    deep_link_return_url: str
    accept_types: list[str] = []
    accept_lineitem: bool = True
    data: Any = None


class Claims(Person, kw_only=True):
    iss: str
    sub: Id
    roles: list[str] = field(name=f"{LTI}roles")
    version: Literal["1.3.0"] = field(name=f"{LTI}version")
    deployment_id: str = field(name=f"{LTI}deployment_id")
    message_type: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = field(
        name=f"{LTI}message_type"
    )
    context: Context | None = field(name=f"{LTI}context", default=None)
    resource_link: ResourceLink | None = field(name=f"{LTI}resource_link", default=None)
    # PHP writes an empty object as an empty list.
    custom: dict[str, Any] | list[Any] | None = field(name=f"{LTI}custom", default=None)
    records: Records = field(name=f"{LTI}lis", default=Records())
    grades: Grades = field(name=f"{_SPEC}lti-ags/claim/endpoint", default=Grades())
    roster: Roster = field(name=f"{_SPEC}lti-nrps/claim/namesroleservice", default=Roster())
    deep_linking: DeepLinking | None = field(
        name=f"{DEEP_LINKING}deep_linking_settings", default=None
    )

    @property
    def who(self) -> Subject:
        return Subject(Protocol.LTI, self.iss, self.sub)

    @property
    def is_choosing(self) -> bool:
        return self.message_type == "LtiDeepLinkingRequest"

    @property
    def course_title(self) -> str:
        said = self.context and (self.context.title or self.context.label)
        return tidy(said or "") or "Untitled course"


def role_from(roles: Collection[str]) -> Role | None:
    """The least of the course roles. A role in the institution, or as an observer, is none."""
    # Rosters may use the short names of course roles.
    full = {each if ":" in each else f"{_MEMBERSHIP}#{each}" for each in roles}
    if f"{_MEMBERSHIP}#Learner" in full or any(f"{_MEMBERSHIP}/Learner#" in each for each in full):
        return Role.STUDENT
    helping = (f"{_MEMBERSHIP}/Instructor#{each}" for each in ("TeachingAssistant", "Grader"))
    if any(each.startswith(prefix) for prefix in helping for each in full):
        return Role.ASSISTANT
    return Role.INSTRUCTOR if f"{_MEMBERSHIP}#Instructor" in full else None


def tidy(text: str) -> str:
    """Another system's text is cut to fit, where a person's would be refused."""
    return accounts.one_line(text[: accounts.MAX_TEXT_CHARS], "", required=False)
