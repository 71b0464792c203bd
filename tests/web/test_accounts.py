import pytest
from sqlalchemy import update

from grader.course import accounts, courses, links
from grader.course.models.base import utc_now
from grader.course.models.passwords import Guess, Purpose
from grader.web.app import create_app
from tests.course.world import PASSWORD

KIM = {"name": "Kim", "email": "Kim@Example.edu ", "password": PASSWORD}


def test_from_an_empty_install_to_a_student_in_a_course(app, service, client):
    with service.session() as db:
        link = f"/setup/{accounts.setup_token(db, service.secret_key)}"
    assert client.get("/setup/guess").status_code == 404
    client.send(link, name="Ida", email="ida@example.edu", password=PASSWORD)
    assert app.test_client().get(link).status_code == 404
    client.send("/courses/new", title="Learning", slug="ML", zone="europe/paris")
    with service.session() as db:
        code = courses.course_by_slug(db, "ml").join_code

    student = app.test_client()
    assert student.send("/join", join_code=f" {code.lower()}", **KIM).location == "/c/ml/"
    assert "Gini impurity" in student.get("/c/ml/").text
    assert "kim@example.edu" in client.get("/c/ml/dashboard").text


def test_a_join_code_neither_takes_an_account_nor_undoes_a_drop(world, client, client_of):
    kim, code = world.person("Kim"), world.course.join_code
    assert client.send("/join", join_code=code, **KIM).status_code == 422
    kim.dropped = True
    world.db.commit()
    assert "dropped" in client_of(kim).send("/join", join_code=code).text


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/c/ml/", "/c/ml/"), ("//example.org", "/"), ("/\\example.org", "/"), ("/%09/a", "/")],
)
def test_signing_in_leads_only_to_our_own_pages(world, client, wanted, reached):
    world.person("Kim", password=PASSWORD)
    assert client.send(f"/sign-in?next={wanted}", **KIM).location == reached


def test_wrong_passwords_slow_one_account_alone(world, client):
    world.person("Kim", password=PASSWORD)
    guesses = [client.send("/sign-in", email="sam@example.edu", password="") for _ in range(11)]
    assert [each.status_code for each in guesses] == [422] * 10 + [429]
    assert client.send("/sign-in", **KIM).status_code == 302


def test_a_password_change_ends_other_sign_ins(world, client_of):
    kim = world.person("Kim", password=PASSWORD)
    laptop, phone = client_of(kim), client_of(kim)
    laptop.send("/account", current=PASSWORD, password="another password")
    assert [each.get("/c/ml/").status_code for each in (laptop, phone)] == [200, 302]


def test_the_cookie_is_secure_over_https(client):
    cookie = client.get("/sign-in", base_url="https://localhost").headers["Set-Cookie"]
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(cookie.split("; "))


def guess(client, address, password="wrong"):
    client.environ_base["REMOTE_ADDR"] = address
    return client.send("/sign-in", email="kim@example.edu", password=password).status_code


def test_the_limit_holds_across_addresses_and_processes_but_spares_a_known_browser(app, world):
    world.person("Kim", password=PASSWORD)
    laptop = app.test_client()
    guess(laptop, "192.0.2.1", PASSWORD)
    laptop.send("/sign-out")
    second = create_app(world.service, app.extensions["workers"])
    second.test_client_class = app.test_client_class
    stranger = [app.test_client(), second.test_client()]

    assert [guess(stranger[n % 2], "192.0.2.1") for n in range(12)] == [422] * 10 + [429] * 2
    assert guess(app.test_client(), "192.0.2.2", PASSWORD) == 302
    assert [guess(stranger[n % 2], f"192.0.2.{n + 3}") for n in range(21)] == [422] * 20 + [429]
    assert guess(app.test_client(), "192.0.2.99", PASSWORD) == 429
    assert guess(laptop, "192.0.2.1", PASSWORD) == 302

    world.db.execute(update(Guess).values(expires_at=utc_now()))
    world.db.commit()
    assert guess(app.test_client(), "192.0.2.99", PASSWORD) == 302


def test_wrong_join_codes_stop_one_browser_and_not_its_neighbour(app, world, client):
    guesses = [client.send("/join", join_code="WRONG", **KIM).status_code for _ in range(11)]
    assert guesses == [422] * 10 + [429]
    assert app.test_client().send("/join", join_code=world.course.join_code, **KIM).location


def test_with_passwords_off_no_password_code_or_link_lets_anyone_in(world, client, monkeypatch):
    kim = world.person("Kim", password=PASSWORD)
    link = links.issue(world.db, kim.user, Purpose.RESET, None)
    world.db.commit()
    monkeypatch.setenv("GRADER_PASSWORDS", "off")
    assert 'name="password"' not in client.get("/sign-in").text
    assert client.send("/sign-in", **KIM).status_code == 422
    lee = KIM | {"email": "lee@example.edu"}
    assert client.send("/join", join_code=world.course.join_code, **lee).status_code == 422
    assert client.send(f"/password/{link.token}", password=PASSWORD).status_code == 404
    client.send(f"/setup/{accounts.setup_token(world.db, world.service.secret_key)}", **lee)
    assert client.get("/admin").status_code == 200
    assert accounts.vouched_user(world.db, lee["email"]).password_hash is None
