import base64
import json

import pytest
import requests
from joserfc import jws, jwt
from joserfc.jwk import RSAKey
from oidc_provider_mock import run_server_in_thread
from werkzeug import Response

from grader.course import accounts, courses, people
from grader.course.database import BadSetting
from grader.course.models.people import Role
from grader.lms import oidc
from tests.web.conftest import (  # noqa: F401
    _push_request_context,
    app,
    client,
    client_of,
    migrated_folder,
    service,
    world,
)

# ruff: noqa: F811


@pytest.fixture(scope="module", autouse=True)
def provider():
    with run_server_in_thread(require_nonce=True) as server, pytest.MonkeyPatch.context() as patch:
        url = f"http://localhost:{server.server_port}"
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")  # for the provider, which has no HTTPS
        values = {"ISSUER": url, "CLIENT_ID": "grader", "CLIENT_SECRET": "s", "NAME": "Uni ID"}
        for name, value in (values | {"TRUSTED_DOMAINS": "staff.example.edu"}).items():
            patch.setenv(f"GRADER_OIDC_{name}", value)
        yield server


@pytest.fixture
def provider_url(provider):
    return f"http://localhost:{provider.server_port}"


@pytest.fixture
def edits(provider, monkeypatch):
    """By path, what to do to the provider's JSON replies."""
    edits, honest = {}, provider.app

    def edited(environ, start_response):
        response = Response.from_app(honest, environ)
        if edit := edits.get(environ["PATH_INFO"]):
            response.data = json.dumps(edit(response.json))
        return response(environ, start_response)

    monkeypatch.setattr(provider, "app", edited)
    return edits


@pytest.fixture
def reissue(edits):
    """The provider signs its ID token with a key of the test's, after changing it as told."""
    key = RSAKey.generate_key(2048, {"kid": "test"})
    edits["/jwks"] = lambda _: {"keys": [key.as_dict(private=False)]}

    def change(alg="RS256", key=key, **changes):
        def edit(reply):
            claims = json.loads(jws.extract_compact(reply["id_token"].encode()).payload) | changes
            claims = {name: value for name, value in claims.items() if value is not None}
            header = {"alg": alg, "kid": "test"}
            if alg != "none":
                return reply | {"id_token": jwt.encode(header, claims, key)}
            parts = (base64.urlsafe_b64encode(json.dumps(p).encode()) for p in (header, claims))
            return reply | {"id_token": b".".join([*parts, b""]).decode().replace("=", "")}

        edits["/oauth2/token"] = edit

    return change


@pytest.fixture
def way_back(provider_url):
    def sign_in_there(client, subject, start="/sso/start", **claims):
        requests.put(f"{provider_url}/users/{subject}", json=claims).raise_for_status()
        there = client.get(start).location
        reply = requests.post(there, {"sub": subject}, allow_redirects=False)
        assert reply.is_redirect, (there, reply.text)
        return reply.headers["Location"]

    return sign_in_there


@pytest.fixture
def sign_in(way_back, world):
    def go(client, subject, email="kim@example.edu", email_verified=True, **options):
        if email_verified is not None:
            options["email_verified"] = email_verified
        page = client.get(way_back(client, subject, email=email, **options), follow_redirects=True)
        world.db.expire_all()
        return page

    return go


@pytest.fixture
def rostered(world):
    def add(email="kim@example.edu", role=Role.STUDENT):
        place = people.add(world.db, world.course, None, "Kim Lee", email, role)
        world.db.commit()
        return place

    return add


def test_a_verified_address_finds_its_place_with_passwords_off(
    app, client, sign_in, rostered, monkeypatch
):
    rostered()
    monkeypatch.setenv("GRADER_PASSWORDS", "off")
    page = client.get("/sign-in").text
    assert "Sign in with Uni ID" in page and 'type="password"' not in page
    page = sign_in(client, "k", "Kim@Example.edu", start="/sso/start?next=/c/ml/exercises/gini")
    assert (page.request.path, "Kim Lee" in page.text) == ("/c/ml/exercises/gini", True)
    # From now on the subject decides, whatever the address.
    assert "Kim Lee" in sign_in(app.test_client(), "k", "renamed@example.edu").text


@pytest.mark.parametrize(
    ("email", "verified", "let_in"),
    [
        ("kim@example.edu", False, False),
        ("kim@example.edu", "false", False),
        ("kim@example.edu", None, False),
        ("kim@staff.example.edu", None, True),
        ("kim@staff.example.edu", False, False),
    ],
)
def test_only_a_verified_address_counts(client, sign_in, rostered, email, verified, let_in):
    rostered(email)
    sign_in(client, "k", email, verified)
    client.send("/sso/account", account="new")
    assert (client.get("/c/ml/").status_code == 200) == let_in


@pytest.mark.parametrize(
    ("changes", "let_in"),
    [
        ({}, True),
        ({"email": None}, True),  # which UserInfo then gives
        ({"email": None, "sub": "another"}, False),
        ({"nonce": "another"}, False),
        ({"aud": "another"}, False),
        ({"aud": "another", "azp": "grader"}, False),
        ({"iss": "https://another.example"}, False),
        ({"exp": 1}, False),
        ({"key": RSAKey.generate_key(2048)}, False),
        ({"alg": "none"}, False),
    ],
    ids=lambda value: "+".join(value) if isinstance(value, dict) else None,
)
def test_only_a_sound_token_signs_in(client, sign_in, rostered, reissue, changes, let_in):
    rostered()
    reissue(**changes)
    assert ("could not be verified" in sign_in(client, "k").text) != let_in
    assert (client.get("/c/ml/").status_code == 200) == let_in


def test_a_provider_that_names_another_issuer_is_not_used(client, edits):
    edits["/.well-known/openid-configuration"] = lambda said: said | {"issuer": "https://b.example"}
    assert "not as set up" in client.get("/sso/start", follow_redirects=True).text


@pytest.mark.parametrize("shown", [False, True])
def test_a_password_outlives_the_first_sign_in_only_if_it_was_shown(
    client, client_of, sign_in, rostered, world, shown
):
    kim = rostered()
    accounts.set_password(kim.user, "perhaps an instructor's")
    world.db.commit()
    with_password = client_of(kim)
    assert sign_in(with_password if shown else client, "k").request.path == "/c/ml/"
    assert bool(kim.user.password_hash) == shown
    assert (with_password.get("/c/ml/").status_code == 200) == shown


def test_an_address_that_was_passed_on_does_not_open_the_old_account(app, sign_in, rostered):
    rostered()
    sign_in(app.test_client(), "old")
    client = app.test_client()
    assert "another person" in sign_in(client, "new").text
    assert client.get("/c/ml/").status_code == 302


def test_the_owner_is_not_handed_an_account_that_someone_else_made(
    client, client_of, sign_in, rostered, world
):
    impostor = world.person("Kim")
    old_browser = client_of(impostor)
    rostered(role=Role.ASSISTANT)
    assert sign_in(client, "k").request.path == "/sso/account"
    client.send("/sso/account", account=impostor.user_id)
    assert client.get("/c/ml/").status_code == 302
    client.send("/sso/account", account="new")
    world.db.expire_all()
    owner = accounts.user_by_email(world.db, "kim@example.edu")
    assert owner.id != impostor.user_id
    assert courses.enrolment_of(world.db, world.course, owner).role is Role.ASSISTANT
    assert client.get("/c/ml/dashboard").status_code == 200
    assert old_browser.get("/c/ml/").status_code == 302


def test_whoever_made_the_account_keeps_it_by_proving_both(app, client_of, sign_in, world):
    kim = world.person("Kim")
    client = client_of(kim)
    assert "That is me" in sign_in(client, "k").text
    client.send("/sso/account", account=kim.user_id)
    assert sign_in(app.test_client(), "k").request.path == "/c/ml/"
    assert kim.user.email_vouched


def test_an_answer_works_once_and_only_in_the_browser_that_asked(app, way_back, rostered):
    rostered()
    asked, other = app.test_client(), app.test_client()
    url = way_back(asked, "k", email="kim@example.edu", email_verified=True)
    assert other.get(url).location == "/sign-in"
    assert other.get("/c/ml/").status_code == 302
    assert asked.get(url).location == "/"
    assert asked.get(url).location == "/sign-in"


def test_sign_in_never_leads_to_another_site(client, way_back):
    start = "/sso/start?next=//elsewhere.example"
    url = way_back(client, "k", start, email="kim@example.edu", email_verified=True)
    assert client.get(url).location == "/"


def test_half_a_set_up_stops_the_start(monkeypatch):
    monkeypatch.delenv("GRADER_OIDC_CLIENT_SECRET")
    with pytest.raises(BadSetting, match="GRADER_OIDC_CLIENT_SECRET"):
        oidc.configured_provider()
