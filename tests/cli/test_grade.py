import csv
import os
import shutil
import zipfile
from pathlib import Path

import pytest

from tests.cli.grade_runs import GINI, NATS, grade, records, write

CANVAS = Path(__file__).parents[1] / "lms/samples/canvas.csv"


def outcomes(rows):
    return [(row["student"], row["exercise"], row["verdict"]) for row in rows]


def test_a_record_has_the_promised_fields(tmp_path):
    file = write(tmp_path, {"mira.py": GINI + NATS}) / "mira.py"
    right, wrong = records(file)
    assert right == right | {
        "source": str(file),
        "student": "mira",
        "name": "",
        "late": False,
        "exercise": "gini",
        "score": right["max_score"],
        "verdict": "passed",
        "diagnoses": [],
        "counterexample": None,
        "notes": [],
    }
    assert sum(check["points"] for check in right["checks"]) == right["score"]
    assert [each["id"] for each in wrong["diagnoses"]] == ["natural-log"]
    case, pasted = wrong["counterexample"], {}
    exec(f"import numpy as np\n{NATS}got = {case['call']}", pasted)
    assert pasted["got"] == pytest.approx(float(case["got"]), abs=1e-4)
    assert pasted["got"] != pytest.approx(float(case["expected"]), abs=1e-4)


def test_one_file_gets_its_feedback_in_full(tmp_path):
    crash = "def gini(labels):\n    return labels.count(0)\n"
    text = grade(write(tmp_path, {"mira.py": crash + NATS})).stdout
    for shown in ("✗ Two classes", "nats", "entropy(np.array(", "The working", "Total  0 / 20"):
        assert shown in text
    assert "mira.py, line 2\n        return labels.count(0)" in text


def test_without_e_each_is_graded_on_what_it_defines_and_nobody_is_dropped(tmp_path):
    files = {
        "a.py": GINI + "# entropy is next week\n",
        "b.py": GINI + NATS,
        "c.py": "def gini(labels:\n    pass  # like entropy\n",
        "d.py": "def impurity(labels):\n    return 0\n",
        "e.ipynb": '{"cells": [',
        "f.py": NATS.replace("def entropy", "def h") + "entropy = h\n",
    }
    assert outcomes(records(write(tmp_path, files))) == [
        ("a", "gini", "passed"),
        ("b", "gini", "passed"),
        ("b", "entropy", "wrong"),
        ("c", "gini", "error"),
        ("d", "gini", "missing"),
        ("e", "gini", "unreadable"),
        ("f", "entropy", "wrong"),
    ]


def test_work_with_nothing_recognisable_still_gets_a_row(tmp_path):
    (row,) = records(write(tmp_path, {"a.py": "def Gini_index(labels):\n    return 0\n"}))
    assert (row["exercise"], row["verdict"], row["score"]) == (None, "missing", 0)
    assert "If `Gini_index` is your answer to gini, name it `gini`." in row["notes"]
    named = records("-e", "gini", "-e", "entropy", "-e", "gini", tmp_path)
    assert outcomes(named) == [("a", "gini", "missing"), ("a", "entropy", "missing")]


def test_workers_give_what_one_process_gives(tmp_path):
    write(tmp_path, {f"s{n:02}.py": GINI + NATS * (n % 5 == 0) for n in range(20)})
    assert records(tmp_path, "--jobs", "2") == records(tmp_path, "--jobs", "1")


def test_a_class_gets_a_row_each_and_a_summary(tmp_path):
    files = {f"s{n}.py": GINI + NATS for n in range(4)} | {"cut.ipynb": "{", "iris.csv": "x"}
    table, summary = grade(write(tmp_path, files)).stdout.split("5 submissions: mean 40%")
    assert table.count("entropy: natural-log") == 4
    assert "Totals count gini, entropy" in summary
    assert "4  entropy: natural-log" in summary
    assert "cut.ipynb" in summary.partition("Need a look")[2]
    assert "iris.csv" in summary.partition("Left out")[2]


def test_names_stay_text_in_every_output(tmp_path):
    names = ["=1+1", "<b>", "\x1b[2Jx\nforged", "<B>", "$(id); -rf", os.fsdecode(b"caf\xe9")]
    work = write(tmp_path / "work", {f"{name}.py": GINI for name in names})
    table = grade(work, "--html", tmp_path / "out").stdout
    assert "\x1b" not in table
    assert "\nforged" not in table
    rows = list(csv.DictReader(grade(work, "--format", "csv").stdout.splitlines()))
    assert len(rows) == len(names)
    assert "'=1+1" in [row["student"] for row in rows]
    assert "=1+1" in [row["student"] for row in records(work)]
    pages = list((tmp_path / "out/students").iterdir())
    assert len({page.name.lower() for page in pages}) == len(names)
    assert all(page.stem.replace("-", "").isalnum() for page in pages)
    html = "".join(page.read_text() for page in (tmp_path / "out").rglob("*.html"))
    assert "&lt;b&gt;" in html
    assert "<b>" not in html.lower()


def test_pages_hold_one_students_feedback_and_never_the_seed(tmp_path):
    write(tmp_path, {"mira.py": NATS, "tomas.py": NATS})
    for _ in range(2):  # the first run's pages are nobody's submission in the second
        run = grade(tmp_path, "--html", tmp_path / "out", "--seed", "very-secret")
    pages = {page.stem: page.read_text() for page in (tmp_path / "out").rglob("*.html")}
    assert set(pages) == {"mira", "tomas", "class-report"}
    assert "nats" in pages["mira"]
    assert "tomas" not in pages["mira"]
    assert 'href="students/mira.html"' in pages["class-report"]
    assert "very-secret" not in run.stdout + run.stderr + "".join(pages.values())


def test_a_canvas_archive_fills_the_gradebook_and_a_stray_helper_costs_nobody(tmp_path):
    with zipfile.ZipFile(archive := tmp_path / "submissions.zip", "w") as file:
        file.writestr("okontamira_LATE_4107_880213_hw1.py", GINI)
        file.writestr("nunezjose_4108_880214_hw1.py", GINI + NATS)
        file.writestr("gonenow_4200_880215_hw1.py", GINI)
    book = Path(shutil.copy(CANVAS, tmp_path))
    run = grade(archive, "--gradebook", book, "--column", "Homework 1", "--format", "csv")
    marks = list(csv.DictReader((tmp_path / "canvas-filled.csv").read_text().splitlines()))
    assert [row["Homework 1 (9051)"] for row in marks[2:]] == ["20.00", "20.00", "EX", ""]
    assert book.read_bytes() == CANVAS.read_bytes()
    assert "Not entered: 4200" in run.stderr
    assert "not counted: entropy" in " ".join(run.stderr.split())
    rows = csv.DictReader(run.stdout.splitlines())
    assert [row["student"] for row in rows if row["late"] == "yes"] == ["4107"]
    assert "Okonta, Mira" in run.stdout


def test_a_forgotten_import_needs_a_look(tmp_path):
    files = {f"s{n}.py": GINI for n in range(4)}
    files["bare.py"] = "def gini(labels):\n    return np.sum(labels)\n"
    assert "NameError" in grade(write(tmp_path, files)).stdout.partition("Need a look")[2]
    assert "Your code       raised NameError" in grade(tmp_path / "bare.py").stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-e", "gin"], "Did you mean gini?"),
        (["--seed", ""], "--seed is empty"),
        (["--column", "1"], "go with --gradebook"),
        (["--gradebook", CANVAS], "Several columns"),
        (["--gradebook", CANVAS, "--column", "9051", "--filled", "/no/such/x"], "cannot be"),
        (["--gradebook", CANVAS, "--column", "9051"], "which exercises were set"),
        (["--html", CANVAS / "pages"], "cannot be written"),
    ],
)
def test_a_wrong_call_is_refused_before_any_grading(tmp_path, options, message):
    write(tmp_path, {"4107.py": GINI, "4108.py": GINI + NATS})
    run = grade(tmp_path, *options, status=2)
    assert message in run.stderr
    assert not run.stdout


def test_a_stray_exercise_whose_library_is_absent_stops_nobody(tmp_path, catalog):
    own = tmp_path / "own"
    shutil.copytree(catalog.exercise("entropy").folder, own / "entropy")
    manifest = own / "entropy/exercise.toml"
    manifest.write_text(f'libraries = ["not_installed"]\n{manifest.read_text()}')
    work = write(tmp_path / "work", {"a.py": GINI + NATS, "b.py": GINI})
    passed = [row["student"] for row in records(work, "--exercises", own) if row["score"]]
    assert passed == ["a", "b"]


def test_an_empty_folder_is_refused(tmp_path):
    assert "no script or notebook" in grade(tmp_path, status=2).stderr


def test_a_checker_that_breaks_on_one_answer_marks_nothing_and_stops_nobody(tmp_path, catalog):
    own = tmp_path / "own"
    shutil.copytree(catalog.exercise("gini").folder, own / "gini")
    with (own / "gini/checks.py").open("a") as checks:
        checks.write("\ndef compare(got, expected, labels):\n    got - expected\n")
    work = write(tmp_path / "work", {"a.py": "def gini(labels):\n    return 'x'\n", "b.py": GINI})
    first, second = records(work, "--exercises", own, status=1)
    assert (first["score"], first["verdict"], second["verdict"]) == (None, None, "passed")
    assert "TypeError" not in str(first)
