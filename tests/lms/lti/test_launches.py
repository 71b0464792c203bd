import base64
import time

import jwt
import pytest
from sqlalchemy import func, select

from grader.course.models.people import User
from tests.lms.lti.stand_in import CLIENT_ID, key_pair

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"


def is_signed_in(visit):
    return "/sign-in" not in visit.get(f"{visit.site}/courses").url


def users(world):
    return world.db.scalar(select(func.count(User.id)))


def test_our_keys_are_served_from_the_first_start_and_kept(client):
    [key] = client.get("/lti/jwks").json["keys"]
    assert set(key) == {"kty", "n", "e", "kid", "alg", "use"}
    assert client.get("/lti/jwks").json == {"keys": [key]}


def test_nothing_changes_until_a_platform_is_registered(client, client_of, world):
    assert client.get("/lti/login?iss=https://lms.example.edu&login_hint=1").status_code == 400
    assert client.post("/lti/login").status_code == 400
    assert client.post("/lti/launch", data={"id_token": "x", "state": "y"}).status_code == 400
    assert "LMS" not in client_of(world.instructor).get("/c/ml/settings").text


def test_a_launch_opens_the_assignments_one_exercise(campus, world, lms):
    link = campus.choose(world.assign("gini"))
    kim = lms.add("Kim Lee")
    assert campus.open(kim, link).url.endswith("/c/ml/exercises/gini")
    count = users(world)
    kim.email = "another@example.edu"
    assert "Kim Lee" in campus.open(kim).text
    assert users(world) == count


def test_a_launch_is_accepted_once(campus, lms):
    visit = campus.visit()
    form = visit.signed_launch(lms.login_url(lms.add("Kim")))
    cookies = visit.cookies.copy()
    page = visit.post_launch(form)
    assert page.url.endswith("/c/ml/")
    visit.cookies = cookies
    assert visit.post_launch(form).status_code == 400
    assert visit.get(page.history[-1].url).status_code == 400
    assert not is_signed_in(visit)


@pytest.mark.parametrize(
    ("claims", "words"),
    [
        ({"aud": "another"}, "another tool"),
        ({"aud": [CLIENT_ID, "another"]}, "another tool"),
        ({"azp": "another"}, "another tool"),
        ({"iss": "https://lms.example.edu"}, "iss"),
        ({"iat": int(time.time()) - 900, "exp": int(time.time()) - 600}, "expired"),
        ({"iat": int(time.time()) + 9000, "exp": int(time.time()) + 9900}, "not valid"),
        ({f"{LTI}deployment_id": "other"}, "deployment other"),
        ({f"{LTI}version": "1.1"}, "version"),
        ({f"{LTI}resource_link": None}, "what to open"),
        ({"sub": ""}, "sub"),
        ({GRADES: {"lineitem": "javascript:alert(1)"}}, "HTTPS"),
    ],
)
def test_a_launch_with_a_wrong_claim_is_refused(campus, lms, world, claims, words):
    visit, count = campus.visit(), users(world)
    page = visit.launch(lms.login_url(lms.add("Kim"), claims=claims))
    assert (page.status_code, words in page.text) == (400, True)
    assert not is_signed_in(visit) and users(world) == count


def test_a_token_that_the_platform_did_not_sign_is_refused(campus, lms):
    visit = campus.visit()
    form = visit.signed_launch(lms.login_url(lms.add("Kim")))
    claims = jwt.decode(form["id_token"], options={"verify_signature": False})
    header = {"kid": jwt.get_unverified_header(form["id_token"])["kid"]}
    for token in (
        jwt.encode(claims, key_pair(1)[0], "RS256", header),
        jwt.encode(claims, None, "none", header),
        jwt.encode(claims, "s" * 32, "HS256", header),
        base64.urlsafe_b64encode(b'["alg"]').decode().rstrip("=") + ".e30.e30",
        "é.é.é",
        "",
    ):
        page = visit.post_launch(form | {"id_token": token})
        assert (page.status_code, "signature" in page.text) == (400, True), token
    assert not is_signed_in(visit)
    assert visit.post_launch(form).ok


def test_a_token_is_good_only_with_its_own_logins_state(campus, lms):
    visit, kim = campus.visit(), lms.add("Kim")
    first, second = (visit.signed_launch(lms.login_url(kim)) for _ in range(2))
    assert visit.post_launch(first | {"state": second["state"]}).status_code == 400
    assert visit.post_launch(first).ok and visit.post_launch(second).ok


def test_a_launch_signs_in_neither_browser_if_another_began_it(campus, lms):
    began, posted = campus.visit(), campus.visit()
    form = began.signed_launch(lms.login_url(lms.add("Kim")))
    assert posted.post_launch(form).status_code == 400
    assert not is_signed_in(posted) and not is_signed_in(began)


def test_a_rotated_key_is_picked_up_and_keys_are_otherwise_remembered(campus, lms):
    kim = lms.add("Kim")
    assert campus.open(kim).ok and lms.paths.count("/jwks") == 1
    lms.use_key(1)
    assert campus.open(kim).ok and lms.paths.count("/jwks") == 2


def test_a_deep_linking_ticket_signs_no_one_in(campus, lms):
    visit = campus.visit()
    page = visit.launch(lms.login_url(campus.teacher, choosing=True))
    ticket = page.text.split('name="ticket" value="')[1].split('"')[0]
    assert visit.get(f"{campus.site}/lti/enter/{ticket}").status_code == 400
    assert not is_signed_in(visit)


def test_an_administrator_registers_moodle_by_its_address_alone(world, client_of):
    world.instructor.user.is_admin = True
    world.db.commit()
    admin = client_of(world.instructor)
    assert "http://localhost/lti/jwks" in admin.get("/admin/lms").text
    typed = {"name": "Moodle", "client_id": " abc ", "deployment_ids": "1, 2"}
    assert admin.send("/admin/lms", issuer="http://m.example.edu", **typed).status_code == 422
    assert admin.send("/admin/lms", issuer="https://m.example.edu/", **typed).status_code == 302
    assert admin.send("/admin/lms", issuer="https://m.example.edu", **typed).status_code == 422
    login = "/lti/login?iss=https://m.example.edu&login_hint=5"
    assert admin.get(login).location.startswith("https://m.example.edu/mod/lti/auth.php?scope=")
    admin.send("/admin/lms/1/remove")
    assert admin.get(login).status_code == 400


def test_a_platform_elsewhere_cannot_point_us_at_this_host(campus, lms, world):
    campus.platform.token_url = "https://lms.example.edu/token"
    world.db.commit()
    page = campus.open(lms.add("Kim"))
    assert (page.status_code, "on loopback" in page.text) == (400, True)
