import csv
import html
import io
import re
import time
from pathlib import Path
from zipfile import ZipFile

import pytest

from grader.course import courses
from grader.course.backup.restoring import restore
from grader.course.models.people import Role
from grader.course.service import Service
from tests.course import quizzing

SAMPLES = Path(__file__).parents[1] / "lms" / "samples"
EXPORT = "/c/ml/gradebook/lms"


@pytest.fixture
def staff(world, client_of):
    return client_of(world.instructor)


@pytest.fixture
def marked(world):
    """Mira is known by her number, José by his Canvas id, and Ada's number is Mira's Canvas id."""
    world.assign("gini", title="Homework 1")
    mira, jose, ada = map(world.person, ["mira", "jose", "ada"])
    mira.user.name, mira.student_id = "Mira Okonta", "41077"
    jose.user.name, jose.lms_id = "Pepe", "4108"
    ada.user.name, ada.student_id = "Ada Berg", "4107"
    for student in (mira, ada):
        world.submit(student=student)
    world.grade_all()


def preview(staff, data):
    return staff.send(EXPORT, file=(io.BytesIO(data), "grades.csv"))


def download(staff, page, **fields):
    packed = re.search(r'name="packed" value="(.*?)"', page.text)[1]
    response = staff.send(EXPORT, packed=packed, download="1", **fields)
    return list(csv.reader(io.StringIO(response.text)))


def test_the_page_and_its_csv_show_the_same_marks(staff, marked):
    assert "Mira Okonta" in staff.get("/c/ml/gradebook?items=1").text
    assert "Ada" not in staff.get("/c/ml/gradebook?search=mira").text
    response = staff.get("/c/ml/gradebook.csv")
    assert response.headers["Cache-Control"] == "no-store"
    assert response.data.startswith(b"\xef\xbb\xbfname,")
    assert "Mira Okonta,mira@example.edu,41077,,10,10,10,100,0" in response.text


def test_the_pages_queries_do_not_grow_with_the_class(world, staff, queries, marked):
    def count():
        with queries() as statements:
            staff.get("/c/ml/gradebook")
        return sum("jobs" not in each for each in statements)

    before = count()
    for number in range(10):
        world.person(f"Student{number}")
    assert count() == before


def test_canvas_gets_its_own_file_back_with_only_the_marks_changed(staff, marked):
    data = (SAMPLES / "canvas.csv").read_bytes()
    page = preview(staff, data)
    chosen = re.search(r'value="(\w+)" selected>Homework 1', page.text)[1]
    for words in ["Ada Berg: excused (EX)", "Sam (sam@example.edu)", "Student, Test"]:
        assert words in page.text
    expected = list(csv.reader(io.StringIO(data.decode())))
    expected[3][5] = "20.00"
    assert download(staff, page, **{"column-5": chosen}) == expected
    expected[4][5] = expected[4][6] = "0.00"
    expected[3][6] = "12.50"
    both = {"column-5": chosen, "column-6": "total", "zero_missing": "on"}
    assert download(staff, page, **both) == expected


def test_moodle_is_matched_by_address_and_gets_no_mark_that_may_change(world, staff, marked):
    ada = courses.students(world.db, world.course, "ada")[0]
    quizzing.assign(world)
    quizzing.begin(world, ada)
    page = preview(staff, (SAMPLES / "moodle.csv").read_bytes())
    rows = download(staff, page, **{"column-4": "total"})
    assert [row[4] for row in rows[1:]] == ["25.00", "12.00", ""]


def test_a_namesake_is_not_given_anothers_row(world, staff, marked):
    world.student.user.name, world.student.student_id = "Test Student", ""
    world.person("twin").user.name = "Test Student"
    world.db.commit()
    page = preview(staff, (SAMPLES / "canvas.csv").read_bytes())
    assert "Matched 3 students" in page.text


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"", "Choose the file"), (b"a,b\n1,2\n", "neither a Canvas"), (None, "None of that file's")],
)
def test_a_wrong_file_is_refused_in_words(world, staff, data, words):
    response = preview(staff, (SAMPLES / "canvas.csv").read_bytes() if data is None else data)
    assert (response.status_code, words in html.unescape(response.text)) == (422, True)


def test_staff_run_a_check_and_see_a_pair_side_by_side(world, staff, client_of, catalog):
    code = catalog.exercise("cart").solutions["reference.py"] + "# <script>\n"
    work = world.submit(code, exercise_id="cart")
    world.grade_all()
    assert "Not checked yet" in staff.get("/c/ml/similarity").text
    staff.send("/c/ml/similarity")
    while "Refresh" in (page := staff.get("/c/ml/similarity")).headers:
        time.sleep(0.05)
    assert "Sam and a supplied solution" in page.text
    pair = staff.get(f"/c/ml/similarity/{work.id}").text
    assert pair.count("<mark>    feature, threshold = split</mark>") == 2
    assert "# &lt;script&gt;" in pair

    other = courses.create_course(world.db, "other", "Other")
    outsider = client_of(world.person("Olga", Role.INSTRUCTOR, other))
    assert outsider.get(f"/c/other/similarity/{work.id}").status_code == 404
    for action in ("", "/export"):
        address = f"/c/other/student-data/{world.student.id}{action}"
        assert outsider.send(address, name="Sam").status_code == 404


def test_a_student_is_exported_and_then_erased_with_confirmation(world, staff, client_of):
    world.student.dropped = True
    world.db.commit()
    address = f"/c/ml/student-data/{world.student.id}"
    assert address in staff.get("/c/ml/student-data?search=SAM").text
    with ZipFile(io.BytesIO(staff.send(f"{address}/export").data)) as archive:
        assert b"sam@example.edu" in archive.read("records.txt")
    assert staff.send(address, name="").status_code == 422
    assert staff.send(f"/c/ml/student-data/{world.assistant.id}", name="Asa").status_code == 404
    student = client_of(world.student)
    assert "so is their account" in staff.get(staff.send(address, name="Sam").location).text
    assert staff.get(address).status_code == 404
    assert student.get("/c/ml/").location.startswith("/sign-in")


def test_an_administrator_downloads_a_backup_that_restores(world, staff, tmp_path):
    world.instructor.user.is_admin = True
    world.db.commit()
    assert 'action="/backup"' in staff.get("/admin").text
    with staff.send("/backup") as response:
        (tmp_path / "b.zip").write_bytes(response.data)
    restore(tmp_path / "b.zip", tmp_path / "new")
    with Service(tmp_path / "new") as restored, restored.session() as db:
        assert courses.course_by_slug(db, "ml").seed == world.course.seed
