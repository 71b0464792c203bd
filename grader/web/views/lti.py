"""The addresses that an LMS calls, and the pages on the way in from it."""

from flask import Blueprint, Response, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.course import courses, identities
from grader.course.errors import Refused
from grader.course.models.assignments import Kind
from grader.course.models.lti import LmsCourse
from grader.course.models.people import User
from grader.lms.lti import columns, connections, keys, launches, members
from grader.lms.lti.launches import BadLaunch, Launch
from grader.lms.outbound import with_query
from grader.web import access
from grader.web.access import Access, allow
from grader.web.context import db, service, signed_in_user
from grader.web.views import sso

blueprint = Blueprint("lti", __name__, url_prefix="/lti")

# These pages rest on no cookie, so a frame round them can borrow no one's rights. An LMS's own
# address is not known to us (every Canvas has one issuer), and one form is posted back to it.
_FRAMED_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; "
    "frame-ancestors *"
)


@blueprint.get("/jwks")
@allow(Access.ANYONE)
def jwks() -> ResponseReturnValue:
    return keys.public_key_set(db())


@blueprint.route("/login", methods=["GET", "POST"])
@allow(Access.ANYONE, csrf=False)
def login() -> ResponseReturnValue:
    """Comes with none of our cookies, so writing to the session would end the one that exists."""
    asked = request.values
    platform = launches.platform_for(db(), asked)
    choosing = asked.get("target_link_uri", "").rstrip("/").endswith(url_for(".choose"))
    if request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame") and not choosing:
        # Leave the frame now, since Moodle answers each login only once.
        return _framed("lti/new_window.html", url=with_query(url_for(".login"), **asked))
    launch_url = url_for(".launch", _external=True)
    begun = launches.begin(platform, asked, launch_url, service().secret_key)
    response = redirect(begun.url)
    response.set_cookie(
        _cookie(begun.nonce),
        begun.browser_secret,
        launches.LIFETIME,
        path=_cookie_path(),
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )
    return response


@blueprint.post("/launch")
@allow(Access.ANYONE, csrf=False)
def launch() -> ResponseReturnValue:
    launched = launches.accept(db(), request.form, service().secret_key)
    if launched.claims.is_choosing:
        return _choice_page(launched)
    return redirect(url_for(".enter", ticket=launched.ticket), 303)


@blueprint.route("/enter/<ticket>", methods=["GET", "POST"])
@allow(Access.ANYONE)
def enter(ticket: str) -> ResponseReturnValue:
    """Asks whatever is not yet known, the account and then the course, and signs the person in."""
    launched = launches.resume(db(), ticket, choosing=False)
    launched.require_browser(request.cookies.get(_cookie(launched.nonce), ""))
    claims, lms_course = launched.claims, connections.lms_course_of(db(), launched)
    if claims.is_test_student:
        return render_template("lti/test_student.html", claims=claims)

    if (user := identities.user_of(db(), claims.who)) is None:
        candidate = members.linkable(db(), claims, signed_in_user())
        answer = request.form.get("account")
        if candidate and answer == str(candidate.id):
            identities.connect(db(), claims.who, user := candidate)
        elif answer == "new" or not (
            candidate or members.may_have_account(db(), claims, single_sign_on=sso.is_on())
        ):
            user = members.new_account(db(), claims.who, claims)
        else:
            return render_template("lti/account.html", launch=launched, candidate=candidate)
        db().commit()

    if lms_course is None:
        problem = _connect(launched, signed_in_user())
        if (lms_course := connections.lms_course_of(db(), launched)) is None:
            page = render_template("lti/connect.html", **_connecting(launched, problem))
            return page, 422 if problem else 200
        user = identities.user_of(db(), claims.who) or user  # a code may have joined two accounts
    return _let_in(launched, lms_course, user)


@blueprint.post("/choose")
@allow(Access.ANYONE, csrf=False)
def choose() -> ResponseReturnValue:
    """Deep linking stays in the LMS's frame. It needs its ticket alone, and signs no one in."""
    launched = launches.resume(db(), request.form.get("ticket", ""), choosing=True)
    columns.require_chooser(launched.claims)
    lms_course = connections.lms_course_of(db(), launched)
    if lms_course is None or "link" not in request.form:
        return _choice_page(launched, "" if lms_course else _connect(launched, None))
    launch_url, key = url_for(".launch", _external=True), keys.tool_key(db())
    launches.spend(db(), launched)
    reply = columns.answer(db(), launched, lms_course, request.form["link"], launch_url, key)
    db().commit()
    return _framed("lti/chosen.html", settings=launched.claims.deep_linking, reply=reply)


@blueprint.errorhandler(Refused)
def _turned_down(refusal: Refused) -> ResponseReturnValue:
    db().rollback()
    status = 400 if isinstance(refusal, BadLaunch) else 403
    return _framed("lti/refused.html", message=str(refusal)), status


def _choice_page(launched: Launch, problem: str = "") -> ResponseReturnValue:
    columns.require_chooser(launched.claims)
    if (lms_course := connections.lms_course_of(db(), launched)) is None:
        return _framed(
            "lti/connect.html", **_connecting(launched, problem)
        ), 422 if problem else 200
    connections.note_services(lms_course, launched.claims)
    db().commit()
    choices = columns.choices(db(), lms_course.course)
    return _framed("lti/choose.html", launch=launched, ours=lms_course.course, choices=choices)


def _connecting(launched: Launch, problem: str) -> dict[str, object]:
    user = identities.user_of(db(), launched.claims.who)
    return {
        "launch": launched,
        "problem": problem,
        "taught": [(each.slug, each.title) for each in connections.taught_by(db(), user)],
        "may_create": connections.may_create(launched, user),
        "zones": courses.zone_names().values(),
    }


def _connect(launched: Launch, signed_in: User | None) -> str:
    """Do what the form asks, if anything. Returns any refusal: a frame has no session for it."""
    form = request.form
    try:
        if "code" in form:
            connections.connect_by_code(
                db(), launched, form["code"], service().secret_key, signed_in
            )
        elif "course" in form:
            connections.connect_taught(db(), launched, form["course"])
        elif "slug" in form:
            connections.connect_new(db(), launched, form["slug"], form["title"], form["zone"])
    except Refused as refusal:
        db().rollback()
        return str(refusal)
    db().commit()
    return ""


def _let_in(launched: Launch, lms_course: LmsCourse, user: User) -> ResponseReturnValue:
    launches.spend(db(), launched)
    connections.note_services(lms_course, launched.claims)
    enrolment = members.admit(db(), lms_course, launched.claims, user)
    item = columns.only_item(db(), columns.follow(db(), lms_course, launched.claims), enrolment)
    db().commit()
    access.sign_in(user)
    slug = enrolment.course.slug
    if item is None:
        response = redirect(url_for("home.index", slug=slug))
    elif item.kind is Kind.QUIZ:
        response = redirect(url_for("quiz.show", slug=slug, quiz_id=item.content_id))
    else:
        response = redirect(url_for("exercise.show", slug=slug, exercise_id=item.content_id))
    response.delete_cookie(_cookie(launched.nonce), _cookie_path())
    return response


def _framed(template: str, **values: object) -> Response:
    response = make_response(render_template(template, **values))
    response.headers["Content-Security-Policy"] = _FRAMED_POLICY
    return response


def _cookie(nonce: str) -> str:
    """One for each login, so that links opened in several tabs all work."""
    return f"grader-lti-{nonce[:12]}"


def _cookie_path() -> str:
    return f"{request.script_root}/lti/enter"
