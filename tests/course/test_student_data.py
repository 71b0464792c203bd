import io
import json
from zipfile import ZipFile

import pytest
from sqlalchemy import func, select

from grader.course import accounts, audit_log, courses, people
from grader.course.database import all_tables
from grader.course.errors import Refused
from grader.course.models.assignments import Extension, Override
from grader.course.models.identities import Identity, Protocol
from grader.course.models.lti import Platform, StoredLaunch
from grader.course.models.people import User
from grader.course.models.similarity import SimilarPair
from grader.course.student_data.erasing import erase_student
from grader.course.student_data.exporting import count_records, export_student
from grader.course.student_data.tables import PARTS, rows_of
from tests.course import quizzing
from tests.course.world import WRONG

# Tables whose rows are not about any one student. They may name staff, by a key that is set null.
IMPERSONAL = {
    *("assignments", "courses", "guesses", "items", "regrades", "served_exercises"),
    *("lti_columns", "lti_courses", "lti_keys", "lti_platforms", "lti_sender", "similarity_checks"),
    "lti_launches",  # holds a name only until the launch ends, and erasure ends it
}


@pytest.fixture
def zelda(world):
    """She has rows in many tables, and each that can hold text has "zelda" in it."""
    homework = world.assign("gini")
    quizzing.assign(world)
    zelda = world.person("Zelda")
    zelda.student_id = "zelda-007"
    accounts.set_password(zelda.user, "a long password")
    mine = world.submit(f"{WRONG}print('zelda' * 400)\n#{'zelda ' * 3000}", zelda)
    theirs = world.submit(f"{WRONG}# by Sam\n")
    world.grade_all()
    attempt = quizzing.begin(world, zelda)
    quizzing.give(world, attempt, {quizzing.first_of(attempt, "number").id: ["zelda guesses"]})
    world.add(Extension(enrolment_id=zelda.id, assignment_id=homework.id, reason="zelda was ill"))
    item = homework.items[0]
    world.add(Override(enrolment_id=zelda.id, item_id=item.id, reason="zelda asked", fraction=1))
    audit_log.record(world.db, world.course, world.instructor.user, "Reason: zelda", zelda)
    pair = {
        "share": 1,
        "statements": 9,
        "lines": {"Sam.py": [1]},
        "other_lines": {},
        "solution": {},
    }
    ids = {"course_id": world.course.id, "submission_id": theirs.id, "other_id": mine.id}
    world.add(SimilarPair(exercise_id="gini", **ids, **pair))
    fields = ["name", "issuer", "client_id", "deployment_ids", "authorization_url", "keys_url"]
    lms = world.add(Platform(token_url="", **dict.fromkeys(fields, "")))
    world.add(Identity(user_id=zelda.user_id, protocol=Protocol.LTI, issuer="", subject="zelda-1"))
    launch = {"nonce": "n", "ticket_hash": "t", "expires_at": quizzing.in_(minutes=5)}
    world.add(StoredLaunch(platform_id=lms.id, claims_json='{"sub":"zelda-1"}', **launch))
    return zelda


def exported(world, student):
    with ZipFile(io.BytesIO(export_student(world.db, student, world.instructor.user))) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_every_table_is_covered_or_known_to_hold_nothing_of_a_students(world):
    theirs = {table.name for table, _ in rows_of(world.student)}
    assert theirs == set(PARTS), "say in student_data/tables.py what of these is exported"
    assert set(all_tables().tables) - theirs == IMPERSONAL, "a student's rows must cascade"
    for name, part in PARTS.items():
        assert set(part.withheld) <= set(all_tables().tables[name].c.keys())


def test_an_export_holds_her_data_and_no_secret_and_nobody_elses(world, zelda):
    files = exported(world, zelda)
    records, text = json.loads(files["records.json"]), files["records.txt"]
    assert set(count_records(world.db, zelda)) <= set(records)
    for hers in ["zelda@example.edu", "zelda-007", "zelda was ill", "zelda asked", "zelda guesses"]:
        assert hers in text
    assert records["Marks"][0]["points"] == 10
    assert [code for name, code in files.items() if name.endswith(".py") and WRONG in code]

    everything = "".join(files.values())
    for secret in ["Sam", "Ida", world.course.seed, world.course.join_code, "scrypt"]:
        assert secret not in everything
    (quiz,) = records["Quiz answers"]
    assert quiz["fraction"] is None
    assert {key for each in quiz["questions"] for key in each} == {
        *("prompt", "rows", "options", "answer_given")
    }
    assert not {"variant", "answers", "fraction"} & set(records["Quiz attempts"][0])


@pytest.mark.parametrize("service", ["sqlite", "postgres"], indirect=True)
def test_erasing_leaves_no_trace_of_her_and_all_of_the_others(world, zelda):
    def traces():
        return sum(
            file.read_bytes().lower().count(b"zelda") for file in world.service.folder.iterdir()
        )

    in_files = world.service.engine.dialect.name == "sqlite"
    assert bool(traces()) == in_files
    others = count_records(world.db, world.student)
    with pytest.raises(Refused):
        erase_student(world.db, zelda, world.instructor.user, "Sam")
    assert erase_student(world.db, zelda, world.instructor.user, " zelda ") == (True, True)
    assert traces() == 0
    for table in all_tables().sorted_tables:
        assert "zelda" not in repr(world.db.execute(select(table)).all()).lower()
    del others[PARTS["similar_pairs"].title]
    assert count_records(world.db, world.student) == others


@pytest.mark.parametrize("service", ["sqlite"], indirect=True)
def test_the_database_is_not_rewritten_just_before_a_deadline(world):
    world.assign("gini", due_at=quizzing.in_(minutes=3))
    with pytest.raises(Refused, match="deadline"):
        erase_student(world.db, world.student, world.instructor.user, "Sam")


def test_another_course_keeps_the_account_and_its_own_records(world, zelda):
    other = courses.enrol(world.db, courses.create_course(world.db, "other", "Other"), zelda.user)
    world.submit("# for the other course\ndef gini(a): pass\n", other)
    assert "other course" not in "".join(exported(world, zelda).values())
    before = count_records(world.db, other)
    assert not erase_student(world.db, zelda, world.instructor.user, "Zelda").account_too
    assert count_records(world.db, other) == before
    assert world.db.scalar(select(func.count()).where(User.name == "Zelda")) == 1


def test_erasing_whoever_claimed_an_address_leaves_its_owner_their_place(world):
    claimant = world.person("Vic")
    claimant.user.name = "Mal"
    people.add(world.db, world.course, None, "Vic Real", "vic@example.edu")
    erase_student(world.db, claimant, world.instructor.user, "Mal")
    names = [each.user.name for each in courses.students(world.db, world.course)]
    assert names == ["Sam", "Vic Real"]
