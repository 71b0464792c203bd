from pathlib import Path

import pytest

from grader.lms.filling import Filling
from grader.lms.gradebook import NotAGradebook, read_gradebook
from grader.lms.sheet import GradebookError, read_points
from grader.report.graded import Author

SAMPLES = Path(__file__).parent / "samples"
CANVAS = (SAMPLES / "canvas.csv").read_text("utf-8")
MOODLE = (SAMPLES / "moodle.csv").read_text("utf-8")
GERMAN = """\ufeffID;Vollständiger Name;E-Mail;Status;Bewertung;Bestwertung;Änderbar;Geändert\r
Teilnehmer/in5521;Mira Okonta;mira@example.edu;Abgegeben;;50,00;Ja;-\r
Teilnehmer/in5522;José Núñez;jose@example.edu;Abgegeben;12,50;50,00;Ja;-\r
"""
GROUPS = """Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 37,Mira Okonta,Submitted,Team Heron,,10.00
Participant 38,Ada Berg,Submitted,Team Wren,,10.00
Participant 39,José Núñez,Submitted,Team Heron,,10.00
"""


def author(student, **more):
    return Author("hw1.py", student, **more)


def fill(text, shares, column=None):
    authors = [each if isinstance(each, Author) else author(each) for each in shares]
    return Filling(read_gradebook(text.encode()), column, authors).fill(list(shares.values()))


def test_canvas_is_scaled_to_the_column_and_nothing_else_changes():
    filled = fill(CANVAS, {"4107": 0.875, "4108": 1}, "homework 1")
    wanted = CANVAS.replace("A,,7.50", "A,17.50,7.50").replace("A,3.00", "A,20.00")
    assert filled.data.decode() == wanted
    assert [(who.name, old, new) for who, old, new in filled.replaced] == [
        ("Núñez, José", "3.00", "20.00")
    ]
    assert [person.lms_id for person in filled.without_work] == ["4109", "4999"]


def test_moodle_needs_no_column():
    filled = fill(MOODLE, {author("5521", name="Mira Okonta"): 0.5})
    assert filled.data.decode() == MOODLE.replace("grading,,50", "grading,25.00,50")


def test_a_translated_worksheet_keeps_its_dialect():
    filled = fill(GERMAN, {"5521": 0.75})
    assert filled.data.decode() == GERMAN.replace("Abgegeben;;", "Abgegeben;37,50;")


@pytest.mark.parametrize("text", [CANVAS, MOODLE])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_titles_blank_rows_and_encodings_change_nothing(text, encoding):
    messy = "Homework 1\n\n" + text.replace("\n", "\n,,,\n")
    read, clean = read_gradebook(messy.encode(encoding)), read_gradebook(text.encode())
    assert (read.people, read.columns) == (clean.people, clean.columns)


def test_people_keep_their_accents_and_leading_zeros():
    person = read_gradebook(CANVAS.encode()).people[1]
    assert (person.name, person.number, person.login) == ("Núñez, José", "00123", "jnunez")


def test_excused_ungraded_and_unknown_students_are_reported_and_not_entered():
    filled = fill(CANVAS, {"4109": 1, "4108": None, "77": 1}, "9051")
    assert filled.data.decode() == CANVAS
    assert [why for _, why in filled.not_entered] == [
        "excused (EX) in the gradebook",
        "not graded",
        "no row has this Canvas id",
    ]


@pytest.mark.parametrize("student", ["4108", "00123", "123", "JNunez", "josé_núñez"])
def test_a_student_is_found_by_any_of_their_ids(student):
    assert "jnunez,ML 101 A,10.00," in fill(CANVAS, {student: 0.5}, "9051").data.decode()


def test_a_student_number_is_not_taken_for_another_students_canvas_id():
    text = fill(CANVAS, {"4107": 0, "00123": 0.5}, "9052").data.decode()
    assert "aberg,ML 101 B,EX,0.00," in text
    assert "mokonta,ML 101 A,,7.50," in text


def test_ids_that_were_saved_as_floats_still_match():
    assert fill(CANVAS.replace("4108", "4108.0"), {"4108": 1}, "9051").entered == 1


def test_two_submissions_for_one_row_enter_neither():
    filled = fill(CANVAS, {"mokonta": 1, "MOKONTA": 0, "jnunez": 1}, "9051")
    assert (filled.entered, len(filled.not_entered)) == (1, 2)


def test_a_moodle_group_marks_its_members_and_not_the_participant_with_its_number():
    team = {author("38", name="Team Heron"): 1}
    rows = fill(GROUPS, team).data.decode().splitlines()[1:]
    assert [row.split(",")[4] for row in rows] == ["10.00", "", "10.00"]
    with pytest.raises(GradebookError, match="None of its students"):
        fill(GROUPS.replace("Group", "Marker"), team)


def test_blind_folders_match_a_worksheet_with_names_revealed():
    assert fill(MOODLE, {author("5521", name="Participant"): 1}).entered == 1


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        (CANVAS, None, r"Several columns(.|\n)*Homework 1 \(9051\)\n  Homework 2"),
        (CANVAS, "Current Score", "no column 'Current Score'"),
        (CANVAS.replace("20.00", "0.00"), "9051", "line 3 has '0.00'"),
        (MOODLE.replace("12.00,50", "12.00,40"), None, "line 3 has '40.00'"),
        (CANVAS.replace("Points Possible", ""), "9051", "how many points"),
        (CANVAS, "9051", "None of its students"),
        (MOODLE.replace("Maximum Grade", "Scale"), None, "how many points"),
        (MOODLE.splitlines()[0], None, "no students"),
        ("PK\x03\x04", None, "workbook"),
    ],
)
def test_a_file_that_cannot_be_filled_says_why(text, column, message):
    with pytest.raises(GradebookError, match=message):
        fill(text, {"nobody": 1}, column)


@pytest.mark.parametrize("text", ["", "name,email,id\nMira,mira@example.edu,1\n"])
def test_another_table_is_told_apart(text):
    with pytest.raises(NotAGradebook):
        read_gradebook(text.encode())


@pytest.mark.parametrize(
    ("cell", "value"),
    [("20", 20), ("12,5", 12.5), ("1,000.00", 1000), ("1.000,00", 1000), ("1,000", None)],
)
def test_points_are_read_in_any_notation_but_never_guessed(cell, value):
    points = read_points(cell)
    assert (points and points.value) == value
