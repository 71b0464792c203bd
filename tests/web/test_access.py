"""Walks every route, so a new blueprint is covered as soon as it exists."""

import re

import pytest
from werkzeug.routing import IntegerConverter

from grader.course import courses
from grader.course.models.people import Role
from grader.web.access import COURSE, COURSE_ROLES, Access, rule_of

MEMBERS = {"student", "assistant", "instructor"}
LET_IN = {
    Access.SIGNED_IN: MEMBERS | {"outsider", "dropped", "admin", "creator"},
    Access.CREATOR: {"admin", "creator"},
    Access.ADMIN: {"admin"},
    Access.MEMBER: MEMBERS,
    Access.STAFF: {"assistant", "instructor"},
    Access.INSTRUCTOR: {"instructor"},
}


def routes(app):
    """Each route's rule, method and an address that matches it."""
    for route in app.url_map.iter_rules():
        values = {
            name: 1 if isinstance(converter, IntegerConverter) else "gini"
            for name, converter in route._converters.items()
        }
        if "slug" in values:
            values["slug"] = "ml"
        for method in route.methods - {"HEAD", "OPTIONS"}:
            yield route, method, route.build(values, append_unknown=False)[1]


@pytest.fixture
def people(world):
    other = courses.create_course(world.db, "other", "Other")
    people = {name: getattr(world, name) for name in MEMBERS}
    people["outsider"] = world.person("Olga", Role.INSTRUCTOR, other)
    people["admin"] = world.person("Adam", Role.STUDENT, other)
    people["creator"] = world.person("Cleo", Role.STUDENT, other)
    people["creator"].user.may_create_courses = True
    people["dropped"] = world.person("Drew")
    people["admin"].user.is_admin = people["dropped"].dropped = True
    world.submit()
    return people


def test_every_route_states_a_rule_that_fits_its_address(app):
    for route in app.url_map.iter_rules():
        access = rule_of(app, route.endpoint)
        assert access, f"{route.endpoint} has no @allow"
        assert (access in COURSE_ROLES) == route.rule.startswith(COURSE), route.endpoint


def test_a_route_with_no_rule_is_closed(app, world, client_of):
    app.add_url_rule("/forgotten", "forgotten", lambda: "secret")
    assert client_of(world.instructor).get("/forgotten").status_code == 403


def test_no_route_lets_in_an_anonymous_client_by_mistake(app, client, people):
    for route, method, url in routes(app):
        if rule_of(app, route.endpoint) is not Access.ANYONE:
            response = client.open(url, method=method)
            assert response.status_code == 401 or response.location.startswith("/sign-in"), url


def test_each_route_lets_in_exactly_those_whom_its_rule_names(app, people, client_of):
    for name, enrolment in people.items():
        client = client_of(enrolment)
        for route, method, url in routes(app):
            if (access := rule_of(app, route.endpoint)) is Access.ANYONE:
                continue
            status = client.open(url, method=method).status_code
            if name not in LET_IN[access]:
                assert status in (403, 404), (name, method, url)
            elif method == "GET":
                assert status < 500 and status != 401, (name, url)
            elif app.view_functions[route.endpoint].csrf:
                assert status == 400, f"{url} took a post with no CSRF token"


def test_no_page_needs_what_the_content_policy_forbids(app, people, client_of):
    client = client_of(people["instructor"])
    for _, method, url in routes(app):
        if method == "GET" and (response := client.get(url)).mimetype == "text/html":
            assert "unsafe" not in response.headers["Content-Security-Policy"]
            inline = re.search(r"<style|<script(?![^>]* src=)|<[^>]* (style|on\w+)=", response.text)
            assert not inline, url


def test_an_anonymous_client_stays_anonymous_beside_a_signed_in_one(world, client, client_of):
    assert client_of(world.student).get("/c/ml/").status_code == 200
    assert client.get("/c/ml/").status_code == 302


def test_a_student_cannot_reach_anothers_work(world, client_of):
    work = world.submit().id
    classmate = client_of(world.person("Kim"))
    assert client_of(world.student).get(f"/c/ml/submissions/{work}").status_code == 200
    assert classmate.get(f"/c/ml/submissions/{work}").status_code == 404
    assert classmate.get(f"/c/ml/exercises/gini/results/{work}").status_code == 404
    assert "return_counts" not in classmate.get(f"/c/ml/exercises/gini?submission={work}").text


def test_staff_cannot_reach_another_courses_work_through_their_own(world, people, client_of):
    outsider = client_of(people["outsider"])
    assert outsider.get("/c/other/submissions/1").status_code == 404
    assert outsider.get(f"/c/other/students/{world.student.id}/exercises/gini").status_code == 404


def test_only_the_instructor_sees_the_seed(world, client_of):
    assert world.course.seed in client_of(world.instructor).get("/c/ml/settings").text
    assert world.course.seed not in client_of(world.assistant).get("/c/ml/settings").text
