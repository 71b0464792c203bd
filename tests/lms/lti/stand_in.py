"""An LMS on loopback. lti1p3platform signs its launches and checks all that we send to it.

Added to that are the rules on scores that Canvas or Moodle has, and paging by Link headers.
"""

import secrets
import threading
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cache

from flask import Flask, jsonify, render_template_string, request
from jwcrypto.jwk import JWK
from lti1p3platform.exceptions import LtiServiceException
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.membership import Context
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService, NamesRoleProvisioningService
from werkzeug.serving import make_server

MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
LEARNER, INSTRUCTOR = f"{MEMBERSHIP}#Learner", f"{MEMBERSHIP}#Instructor"
CANVAS_TA = [INSTRUCTOR, f"{MEMBERSHIP}/Instructor#TeachingAssistant"]
TEST_STUDENT = [LEARNER, "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"]
CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"
CLIENT_ID, DEPLOYMENT = "10000000000042", "7:abc"
PAGE_SIZE = 50

_FORM = """<form method="post" action="{{ launch_url }}">
<input type="hidden" name="id_token" value="{{ id_token }}">
<input type="hidden" name="state" value="{{ state }}">
</form><script>document.forms[0].submit()</script>"""


@dataclass
class Person:
    id: str
    name: str | None
    email: str | None
    roles: list[str]
    status: str = "Active"


@dataclass
class Link:
    """A content item, and its column if it has one."""

    item: dict
    column: str | None = None
    grades: dict = field(default_factory=dict)  # the last score that was taken, by person
    attempts: dict = field(default_factory=dict)  # as Canvas counts them


@cache
def key_pair(number):
    key = JWK.generate(kty="RSA", size=2048)
    return key.export_to_pem(True, None).decode(), key.export_to_pem().decode()


class Lms:
    """`rules` is "canvas" or "moodle". Its host, localhost, is another site than 127.0.0.1."""

    def __init__(self, tool_url, rules="moodle"):
        self.tool_url, self.rules = tool_url, rules
        self.people, self.links, self.received, self.refused, self.paths = {}, [], [], [], []
        self.context_id, self.outage, self.next_page = "course-1", None, None
        self._messages = {}
        self._server = make_server("127.0.0.1", 0, self._app(), threaded=True)
        self.url = f"http://localhost:{self._server.port}"
        # Ports come round again, and the tool remembers a key set by its address.
        self.keys_url = f"{self.url}/jwks?site={secrets.token_hex(4)}"
        self.config = _Config(lms=self)
        self.use_key(0)
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    @property
    def registration(self):
        """What its administrator would type into ours."""
        return {
            "name": "Campus LMS",
            "issuer": self.url,
            "client_id": CLIENT_ID,
            "deployment_ids": DEPLOYMENT,
            "authorization_url": f"{self.url}/auth",
            "keys_url": self.keys_url,
            "token_url": f"{self.url}/token",
        }

    def use_key(self, number):
        private, public = key_pair(number)
        self.config.get_registration().set_platform_private_key(private)
        self.config.get_registration().set_platform_public_key(public)

    def add(self, name, roles=(LEARNER,), email=...):
        email = f"{name.split()[0].lower()}@lms.example.edu" if email is ... else email
        person = Person(f"user-{secrets.token_hex(4)}", name, email, list(roles))
        self.people[person.id] = person
        return person

    def login_url(self, person, link=None, *, choosing=False, claims=None):
        hint = secrets.token_hex(8)
        self._messages[hint] = person, link, choosing, claims or {}
        login = _Login(None, self.config)
        login.set_lti_message_hint(hint=hint)
        if choosing:
            login.set_deeplinking_launch_url()
        return login.initiate_login(person.id)

    def page_url(self, person, link=None, *, choosing=False):
        """A course page that holds the tool in a frame."""
        self._framed = self.login_url(person, link, choosing=choosing)
        return f"{self.url}/course"

    def _app(self):
        app = Flask(__name__)
        app.before_request(self._gate)
        app.register_error_handler(LtiServiceException, lambda e: ([e.message], e.status_code))
        app.get("/jwks", endpoint="jwks")(lambda: self.config.get_jwks())
        app.post("/token", endpoint="token")(lambda: self.config.get_access_token(request.form))
        app.get("/course")(self._course)
        app.get("/auth")(self._authorize)
        app.post("/chosen")(self._chosen)
        app.get("/members")(self._members)
        app.get("/columns")(self._columns)
        app.post("/columns/<int:number>/scores")(self._score)
        return app

    def _gate(self):
        self.paths.append(request.path)
        return self.outage() if self.outage else None

    def _course(self):
        page = '<h1>LMS</h1><iframe width="700" height="620" src="{{ url }}"></iframe>'
        return render_template_string(page, url=self._framed)

    def _authorize(self):
        # As in Moodle, a login is answered once, and only to the registered address.
        person, link, choosing, claims = self._messages.pop(request.args["lti_message_hint"])
        assert request.args["login_hint"] == person.id
        assert request.args["redirect_uri"] == f"{self.tool_url}/lti/launch"
        launch = _Launch(_Request(request), self.config)
        launch.set_user_data(person.id, person.roles, person.name, person.email)
        launch.set_launch_context_claim(self.context_id, context_title="Machine Learning 101")
        launch.set_ags(f"{self.url}/columns", link and link.column)
        launch.set_nrps(f"{self.url}/members")
        if choosing:
            launch.set_dl(f"{self.url}/chosen", extra_data="opaque")
        else:
            launch.set_resource_link_claim("link")
            launch.set_custom_parameters_claim(link.item.get("custom", {}) if link else {})
        launch.set_extra_claims(claims)
        if "exp" in claims:
            launch.set_id_token_expiration(None)
        return launch.lti_launch()

    def _chosen(self):
        [item] = self.config.validate_deeplinking_resp(request.form)
        reply = self.config.tool_validate_and_decode(request.form["JWT"])
        assert reply["https://purl.imsglobal.org/spec/lti-dl/claim/data"] == "opaque"
        assert (reply["iss"], reply["aud"]) == (CLIENT_ID, self.url)
        self.add_link(item)
        return "The link is added."

    def add_link(self, item):
        column = f"{self.url}/columns/{len(self.links)}?type_id=3" if "lineItem" in item else None
        self.links.append(Link(item, column))
        return self.links[-1]

    def _members(self):
        service = _Roster(_Request(request), self.config, f"{self.url}/members")
        service.people = list(self.people.values())
        response = jsonify(service.handle_get_members().result)
        page = int(request.args.get("page", 1))
        if page * PAGE_SIZE < len(self.people):
            following = self.next_page or f"{self.url}/members?page={page + 1}"
            response.headers["Link"] = f'<{following}>; rel="next"'
        return response

    def _grades(self):
        service = _Grades(_Request(request), self.config, f"{self.url}/columns", None, False)
        service.lms = self
        return service

    def _columns(self):
        return self._grades().handle_get_lineitems().result["content"]

    def _score(self, number):
        assert request.args["type_id"] == "3"
        assert request.mimetype == "application/vnd.ims.lis.v1.score+json"
        reply = self._grades().handle_update_score(number)
        return reply.message, reply.code

    def take(self, link, score):
        canvas, who = self.rules == "canvas", score["userId"]
        if who not in self.people or LEARNER not in self.people[who].roles:
            self._refuse(422 if canvas else 400, "User not found in course or is not a student")
        stamp = datetime.fromisoformat(score["timestamp"])
        assert stamp.tzinfo and "." in score["timestamp"]
        if last := link.grades.get(who):
            before = datetime.fromisoformat(last["timestamp"])
            if stamp < before if canvas else int(stamp.timestamp()) <= int(before.timestamp()):
                self._refuse(400 if canvas else 409, "The timestamp is not new")
        submitted = score.get("submission", {}).get("submittedAt")
        if submitted and datetime.fromisoformat(submitted) > datetime.now(UTC) + timedelta(
            minutes=1
        ):
            self._refuse(400, "submittedAt is in the future")
        if score["gradingProgress"] != "FullyGraded":
            score = score | {"scoreGiven": None}
        is_new = score.get(CANVAS_SUBMISSION, {}).get("new_submission", True)
        link.attempts[who] = link.attempts.get(who, 0) + is_new
        link.grades[who] = score
        self.received.append(score)

    def _refuse(self, status, why):
        self.refused.append(why)
        raise LtiServiceException(why, status)


class _Config(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, lms):
        self._registration = (
            Registration()
            .set_iss(lms.url)
            .set_client_id(CLIENT_ID)
            .set_deployment_id(DEPLOYMENT)
            .set_oidc_login_url(f"{lms.tool_url}/lti/login")
            .set_launch_url(f"{lms.tool_url}/lti/launch")
            .set_deeplink_launch_url(f"{lms.tool_url}/lti/choose")
            .set_tool_key_set_url(f"{lms.tool_url}/lti/jwks")
        )

    def get_registration_by_params(self):
        return self._registration


class _Request(Request):
    def build_metadata(self, request):
        return {
            "method": request.method,
            "get_data": request.args.to_dict(),
            "form_data": request.form.to_dict(),
            "headers": request.headers,
            "json": request.get_json(silent=True),
        }


class _Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class _Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return render_template_string(_FORM, **launch_data)


class _Roster(NamesRoleProvisioningService):
    def get_context_by_id(self):
        return Context("course-1", "ML", "Machine Learning 101")

    def get_member_data_page(self, page=1):
        people = self.people[(int(page) - 1) * PAGE_SIZE :][:PAGE_SIZE]
        return {"content": [vars(each) | {"user_id": each.id} for each in people]}


class _Grades(AssignmentsGradesService):
    find_lineitem = create_lineitem = update_lineitem = delete_lineitem = get_results = None

    def find_lineitems(self):
        graded = [link for link in self.lms.links if link.column]
        return {
            "content": [link.item["lineItem"] | {"id": link.column} for link in graded],
            "has_next": False,
        }

    def update_score(self, line_item_id, score):
        self.lms.take(self.lms.links[line_item_id], score)
        return UpdateScoreStatus.SUCCESS
