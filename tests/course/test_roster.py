import pytest

from grader.course import accounts, courses, people
from grader.course.errors import Refused
from grader.course.roster import Entry, Import, import_roster

MIRA = {"name": "Okonta, Mira", "email": "mira@example.edu", "student_id": "0041"}


@pytest.fixture
def load(world):
    def load(*rows, sync=False):
        entries = [Entry(line, **row) for line, row in enumerate(rows, 2)]
        done = import_roster(world.db, world.course, world.instructor.user, entries, sync=sync)
        world.db.commit()
        return done

    return load


def mira(world):
    (found,) = courses.students(world.db, world.course, "mira okonta")
    return found


def test_a_preview_changes_nothing(world):
    planned = Import(world.db, world.course, None, [Entry(2, **MIRA)], sync=True)
    world.db.commit()
    assert planned.summary == "1 added, 1 dropped"
    assert courses.students(world.db, world.course) == [world.student]


@pytest.mark.parametrize(
    "again",
    [{}, {"email": "MIRA@example.edu"}, {"student_id": "41"}, {"student_id": ""}, {"email": ""}],
)
def test_importing_again_adds_no_one_and_erases_nothing(world, load, again):
    load(MIRA | {"section": "A"})
    assert load(MIRA | again, MIRA | again).summary == "2 unchanged"
    found = mira(world)
    assert (found.user.email, found.student_id, found.section) == (MIRA["email"], "0041", "A")
    assert found.user.email_vouched


def test_a_later_file_supplies_the_address_that_canvas_lacked(world, load):
    load(MIRA | {"email": "", "lms_id": "7"})
    assert load(MIRA | {"name": "Mira Okonta"}).summary == "1 updated"
    assert accounts.vouched_user(world.db, MIRA["email"]) is mira(world).user


def test_an_address_in_use_is_not_changed(world, load):
    load(MIRA)
    mira(world).user.password_hash = "set"
    assert "Keeps" in load(MIRA | {"email": "other@example.edu"}).steps[0].note
    assert mira(world).user.email == MIRA["email"]


def test_a_clashing_row_is_left_out(world, load):
    load(MIRA)
    kim = {"name": "Kim", "email": "kim@example.edu"}
    done = load(kim | {"student_id": "41"}, kim, kim | {"name": "Lee"}, kim | {"email": "kim"})
    assert done.summary == "1 added, 3 left out"
    assert mira(world).user.name == MIRA["name"]


def test_only_sync_drops_and_restores_and_staff_are_left_alone(world, load):
    work = world.submit()
    ida = {"name": "Ida", "email": "ida@example.edu"}
    assert load(MIRA, ida, sync=True).summary == "1 unchanged, 1 added, 1 dropped"
    assert world.student.dropped
    assert [world.instructor.role, world.assistant.dropped] == ["instructor", False]
    assert world.db.get(type(work), work.id)
    people.drop(world.db, mira(world), None)
    assert load(MIRA).summary == "1 unchanged"
    assert load(MIRA, sync=True).summary == "1 restored"


def test_sync_drops_no_one_while_a_row_is_unreadable(load):
    with pytest.raises(Refused, match="could be dropped"):
        load(MIRA, {"name": "Sam", "email": "sam at example.edu"}, sync=True)


def test_a_roster_changes_no_account_of_another_course(world, load):
    load(MIRA)
    courses.enrol(world.db, courses.create_course(world.db, "other", "Other"), mira(world).user)
    load(MIRA | {"name": "Mira Q Okonta", "email": "ida2@example.edu"})
    assert (mira(world).user.name, mira(world).user.email) == (MIRA["name"], MIRA["email"])


def test_a_self_claimed_address_takes_nothing_from_the_roster(world, load):
    row = {"name": "Sam Real", "email": "sam@example.edu", "student_id": "9", "section": "A"}
    world.student.user.email_vouched = False
    assert [load(row).summary, load(row).summary] == ["1 held", "1 unchanged"]
    assert (world.student.student_id, world.student.user.name) == ("", "Sam")
    assert accounts.vouched_user(world.db, row["email"]) is None
    people.vouch(world.db, world.course, world.student.user, world.instructor.user)
    assert (world.student.student_id, load(row).summary) == ("9", "1 unchanged")
