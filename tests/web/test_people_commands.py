"""The commands for courses and accounts, and the pages that their links open."""

import re

import pytest
from click.testing import CliRunner

from grader.cli.app import app as command_line
from grader.course import accounts
from tests.course.world import PASSWORD


@pytest.fixture
def grader(service):
    runner = CliRunner(env={"GRADER_DATA": str(service.folder)})
    return lambda line, **options: runner.invoke(
        command_line, line, catch_exceptions=False, **options
    )


def use_link(client, result):
    return client.send(re.search(r"/password/\w+", result.stdout)[0], password=PASSWORD)


def test_a_course_made_before_set_up_goes_to_the_first_administrator(grader, service, client):
    assert grader("course create ml").exit_code == 0
    assert grader("course create ml").exit_code == 2
    roster = 'name,email,id\n"Núñez, Zoë",zoe@example.edu,00123\n'
    assert grader("roster import ml - --preview", input=roster).stdout.endswith("1 added.\n")
    assert grader("roster import ml -", input=roster).stdout == "Imported: 1 added.\n"
    again = grader("roster import ml -", input=roster + "Kim,kim,\n")
    assert (again.exit_code, again.stdout) == (1, "Imported: 1 unchanged, 1 left out.\n")
    assert "Line 3" in again.stderr
    assert grader("roster import nothing -", input=roster).exit_code == 2
    for export in ("gradebook ml", "roster invite ml"):
        assert '"Núñez, Zoë",zoe@example.edu,00123' in grader(export).stdout

    with service.session() as db:
        link = f"/setup/{accounts.setup_token(db, service.secret_key)}"
    client.send(link, name="Ida", email="ida@example.edu", password=PASSWORD)
    assert "Núñez, Zoë" in client.get("/c/ml/people").text


def test_a_named_instructor_gets_a_link(grader, client):
    use_link(client, grader("course create ml --instructor ida@example.edu"))
    assert client.get("/c/ml/settings").status_code == 200


def test_a_locked_out_administrator_gets_back_in(grader, app):
    old, new = app.test_client(), app.test_client()
    use_link(old, grader("admin add ida@example.edu"))
    use_link(new, grader("admin link ida@example.edu"))
    assert [each.get("/admin").status_code for each in (old, new)] == [302, 200]
    assert "ida@example.edu" in grader("course create ml").stdout


def test_no_earlier_password_comes_along_to_an_administrator(grader, world, client):
    world.person("Kim", password=PASSWORD).user.email_vouched = True
    world.db.commit()
    assert "/password/" in grader("admin add kim@example.edu").stdout
    assert client.send("/sign-in", email="kim@example.edu", password=PASSWORD).status_code == 422
