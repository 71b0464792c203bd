import csv
import io
from datetime import timedelta

from click.testing import CliRunner

from grader.cli.app import app
from grader.course import people
from grader.course.contents import contents_of
from grader.course.gradebook import Gradebook, cautions
from grader.course.models.assignments import Extension, Override
from grader.course.models.base import utc_now
from tests.course import quizzing


def table(world, **options):
    book = Gradebook(world.db, world.course, contents_of(world.service.catalog), **options)
    return {row["name"]: row for row in csv.DictReader(io.StringIO(book.csv()))}


def test_marks_follow_the_late_policy_extensions_overrides_and_quizzes(world):
    due_at = utc_now() - timedelta(hours=2)
    homework = world.assign("gini", "entropy", due_at=due_at, late_days=2, late_percent_per_day=25)
    quizzing.assign(world, title="Quiz")
    kim, lee, drew = map(world.person, ["Kim", "Lee", "Drew"])
    drew.dropped = True
    world.add(
        Extension(enrolment_id=kim.id, assignment_id=homework.id, due_at=quizzing.in_(days=1))
    )
    world.add(Override(enrolment_id=kim.id, item_id=homework.items[1].id, fraction=0.5, reason="x"))
    for student in (world.student, kim):
        world.submit(student=student)
    quizzing.sit(world, kim)
    world.grade_all()

    rows = table(world)
    columns = ["Homework (out of 20)", "Quiz (out of 10)", "total", "out_of", "percent"]
    assert {name: [row[each] for each in columns] for name, row in rows.items()} == {
        "Kim": ["15", "10", "25", "30", "83.33"],
        lee.user.name: ["", "", "0", "30", "0"],
        "Sam": ["7.5", "", "7.5", "30", "25"],
    }
    assert list(table(world, by_item=True)["Kim"].values())[4:7] == ["10", "5", "10"]


def test_it_says_when_work_is_waiting(world):
    world.assign("gini")
    world.submit()
    assert table(world)["Sam"]["waiting"] == "1"
    assert "1 attempt is still waiting" in cautions(world.db, world.course)[0]
    world.grade_all()
    assert (table(world)["Sam"]["waiting"], cautions(world.db, world.course)) == ("0", [])


def test_a_course_with_no_assignments_exports_practice(world, catalog):
    assert table(world)["Sam"]["total"] == "0"
    world.submit()
    world.grade_all()
    assert table(world)["Sam"][f"{catalog.exercise('gini').title} (out of 100)"] == "100"


def test_the_command_keeps_ids_and_accents_and_runs_no_formula(world):
    world.assign("gini", title="=1+1")
    world.assign("entropy", title="=1+1")
    world.student.user.name, world.student.student_id = 'Núñez, "José"', "00123"
    world.person("Eve").user.name = "=HYPERLINK(1)"
    world.submit()
    env = {"GRADER_DATA": str(world.service.folder)}
    result = CliRunner().invoke(app, ["gradebook", "ml"], env=env)
    header, *rows = csv.reader(io.StringIO(result.stdout_bytes.decode()))
    assert header[:6] == [
        "name",
        "email",
        "id",
        "section",
        "'=1+1 (out of 10)",
        "'=1+1 (out of 10) 2",
    ]
    assert sorted(row[:3] for row in rows) == [
        ["'=HYPERLINK(1)", "eve@example.edu", ""],
        ['Núñez, "José"', "sam@example.edu", "00123"],
    ]
    assert "waiting" in result.stderr
    unknown = CliRunner().invoke(app, ["gradebook", "nope"], env=env)
    assert (unknown.exit_code, unknown.stdout) == (2, "")


def test_an_address_on_its_users_own_word_is_flagged(world):
    world.person("Ann").user.email_vouched = True
    people.add(world.db, world.course, None, "The real Sam", "sam@example.edu")
    assert [row["email_confirmed"] for row in table(world).values()] == ["yes", "no"]
    assert "1 place held" in cautions(world.db, world.course)[0]
