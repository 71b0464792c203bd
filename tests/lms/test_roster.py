import pytest

from grader.course.errors import Refused
from grader.lms.roster import read_roster

ZOE = ("Zoë Müller", "zoe@example.edu", "00123")
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (9051),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,20.00,(read only)
"Okonta, Mira",4107,0041077,mokonta,ML 101 A,17.50,87.50
"Student, Test",4999,,0f3c9a,ML 101 A,,
"""


def people(text, encoding="utf-8", **options):
    entries = read_roster(text.encode(encoding), **options).entries
    return [entry.flaw or (entry.name, entry.email, entry.student_id) for entry in entries]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "name,email,id\nZoë Müller,zoe@example.edu,00123",
        "Students\nFall;;\n\nStudent #;E-Mail;FULL_NAME\r\n00123;zoe@example.edu; Zoë  Müller\r\n",
        "Surname\tGiven name\tEmail (university)\tSID\nMüller\tZoë\tzoe@example.edu\t'00123\n",
        'name,email,id\nZoë Müller,Zoë <zoe@example.edu>,"=""00123"""\nname,email,id\nTotal,,1\n',
        "Zoë Müller,zoe@example.edu,00123\n",
        "Zoë Müller,zoe@example.edu,00123,Lab A\n---,---\n",
        "id,name,contact,Student ID\n1,Zoë Müller,zoe@example.edu,00123\n",
        "Student,ID,Section,Email\nZoë Müller,00123,A,zoe@example.edu\n",
        "name,first name,email,id\nZoë Müller,Zoë,zoe@example.edu,00123\n",
        "name,email,id,role\nZoë Müller,zoe@example.edu,00123,\nIda,ida@example.edu,1,Teacher\n",
        "First name,Last name,ID number,Email address,Groups\nZoë,Müller,00123,zoe@example.edu,A\n",
        "Vorname,Name,Matrikelnummer,E-Mail-Adresse\nZoë,Müller,00123,zoe@example.edu\n",
        "Identifier,Full name,ID number,Email address,Status,Grade,Maximum Grade\n"
        "Participant 55,Zoë Müller,00123,zoe@example.edu,Submitted,,10.00\n",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(text, encoding):
    assert people(text, encoding) == [ZOE]


def test_a_worksheets_participant_number_is_no_student_id():
    worksheet = (
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Geändert\n"
        'Teilnehmer/in55,Zoë Müller,zoe@example.edu,Abgegeben,,"10,00",Montag\n'
    )
    assert people(worksheet) == [("Zoë Müller", "zoe@example.edu", "")]


def test_canvas_gives_logins_and_no_test_student():
    (mira,) = read_roster(CANVAS.encode()).entries
    assert (mira.email, mira.lms_id, mira.section) == ("", "4107", "ML 101 A")
    assert people(CANVAS, domain="@example.edu") == [
        ("Okonta, Mira", "mokonta@example.edu", "0041077")
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No header"),
        ("name,email\n", "no students"),
        ("name,year\nZoe,2\n", "email or id"),
        ("pupil,email\nZoe,zoe@example.edu\n", "Call one column name"),
        ("Zoe,Muller,zoe@example.edu\n", "what column 2 holds"),
        ("name,email,email\nZoe,zoe@example.edu,z@example.org\n", "twice"),
        ("PK\x03\x04", "Save it as CSV"),
        pytest.param("name,id\n" + "Zoe,1\n" * 20_001, "at most 20,000", id="long"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        people(text)


@pytest.mark.parametrize(
    ("row", "cause"),
    [("Muller, Zoe,zoe@example.edu,1", "quotes"), ("Zoe,zoe@example.edu,1.23E+11", "rounded")],
)
def test_a_damaged_row_is_named_and_not_guessed_at(row, cause):
    assert cause in people(f"name,email,id\n{row}\n")[0]
