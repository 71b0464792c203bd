import json
import random
import zipfile

import pytest

from grader.intake.files import MAX_UPLOAD_BYTES, Unreadable, read_upload
from grader.judge.grading import grade
from tests.intake.handins import GINI, notebook, zipped


def test_a_notebook_becomes_numbered_code_cells():
    data = notebook("md:# Title", "x = 1\ny = 2", "", "z = 3")
    assert read_upload("C:\\work\\hw.ipynb", data) == {
        "hw.ipynb": "# %% cell 2\nx = 1\ny = 2\n\n# %% cell 4\nz = 3\n"
    }


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("hw.py", notebook("x = 1")),
        ("HW.IPYNB.txt", notebook("x = 1")),
        ("hw.ipynb", notebook("x = 1").decode().encode("utf-8-sig")),
        ("hw.ipynb", notebook("x = 1").decode().encode("utf-16")),
        ("hw.ipynb", notebook("x = 1", outputs=[{"y": [float("nan"), float("-inf")]}])),
        ("hw.ipynb", notebook("x = 1", outputs=[{"text": "half \ud83d of a pair"}])),
        (
            "hw.ipynb",
            json.dumps(
                {"worksheets": [{"cells": [{"cell_type": "code", "input": "x = 1"}]}]}
            ).encode(),
        ),
    ],
)
def test_a_notebook_is_read_however_it_was_saved(name, data):
    assert read_upload(name, data) == {name: "# %% cell 1\nx = 1\n"}


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("hw.ipynb", notebook(GINI)[:-30], "cut short"),
        ("hw.ipynb", b"", "empty"),
        ("hw.ipynb", notebook("md:text"), "no code cells"),
        ("hw.ipynb", b"<!DOCTYPE html><html>", "web page"),
        ("hw.ipynb", b'{"a":' * 100_000, "damaged"),
        ("hw.pdf", b"%PDF", "only hw.pdf"),
        ("hw.py", b"x" * 2_000_000, "limit of 512 KB"),
        ("hw.zip", zipped({"a.py": GINI})[:-9], "damaged"),
        ("hw.zip", zipped({"a.py": GINI}, zipfile.ZIP_BZIP2), "unusual way"),
        ("hw.zip", zipped({"b.zip": zipped({"c.zip": zipped({"a.py": GINI})})}), "inside 2"),
        ("hw.zip", zipped({f"{n}.py": "x" for n in range(60)}), "more than 50 files"),
        ("hw.zip", zipped({"a_410_88_h.py": "x", "b_411_89_h.py": "x"}), "several students"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(name, data, words):
    with pytest.raises(Unreadable, match=words):
        read_upload(name, data)


def test_a_zip_is_not_unpacked_past_the_limit():
    with pytest.raises(Unreadable, match="limit of 50 MB"):
        read_upload("hw.zip", zipped({"a.ipynb": bytes(MAX_UPLOAD_BYTES + 1)}))


def test_a_students_zip_gives_its_code_and_says_what_was_left_out():
    files = {
        "../hw/main.py": "old",
        "../hw/main (1).py": "new",
        "hw\\lib\\tools.py": "tools",
        "hw/cut.ipynb": notebook("x")[:20],
        "hw/data.csv": "1,2",
        "hw/.venv/lib/site.py": "",
        "__MACOSX/hw/._main.py": b"\0",
    }
    sources = read_upload("hw.zip", zipped(files))
    assert sources.pop("hw/cut.ipynb").startswith("# %% left out: cut.ipynb is not a whole")
    assert sources.pop("hw/main.py").startswith("# %% left out: Another version")
    assert sources == {"hw/main (1).py": "new", "hw/lib/tools.py": "tools"}


def test_a_damaged_zip_is_read_or_refused():
    whole = zipped({"a.py": GINI, "b/c.ipynb": notebook(GINI), "d.zip": zipped({"e.py": GINI})})
    rng = random.Random(0)
    outcomes = set()
    for _ in range(1500):
        data = bytearray(whole)
        for _ in range(rng.randint(1, 6)):
            start = rng.randrange(len(data))
            data[start : start + rng.choice([1, 1, 1, 40])] = rng.randbytes(1)
        try:
            outcomes.add(type(read_upload("hw.zip", bytes(data))))
        except Unreadable:
            outcomes.add(Unreadable)
    assert outcomes == {dict, Unreadable}


@pytest.fixture
def graded(sandbox, catalog):
    exercise = catalog.exercise("gini")
    return lambda name, data: grade(sandbox, exercise, read_upload(name, data), "seed")


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [
        ("é", "utf-8-sig"),
        ("é", "utf-16"),
        ("café’s", "cp1252"),
        ("Šťastný", "cp1250"),
        ("Вычислить", "cp1251"),
        ("ジニ係数、計算。", "cp932"),
    ],
)
def test_a_script_saved_on_windows_is_graded(graded, comment, encoding):
    data = f"# {comment}\n{GINI}".replace("\n", "\r\n").encode(encoding)
    assert graded("hw.py", data).verdict == "passed"


def test_a_messy_notebook_earns_full_marks(graded):
    cells = (
        "md:# Homework",
        "%matplotlib inline\n!pip install pandas\nimport pandas as pd, matplotlib.pyplot as plt",
        "labels = pd.read_csv('/Users/me/train.csv')\nplt.show()\ninput()",
        "def gini(labels): return 0",
        f"%%time\n{GINI}",
        "for x in",
        "while True: gini(labels)",
    )
    grading = graded("hw.ipynb", notebook(*cells))
    assert grading.score == grading.max_score
    assert grading.notes == (
        "`gini` is defined 2 times. The last, at hw.ipynb, cell 5, line 4, was graded.",
        "Skipped for a syntax error: hw.ipynb, code in cell 6.",
        "Skipped, since `gini` does not need it: hw.ipynb, code in cells 2–3, 7.",
        "Not available here, so not imported: pandas, matplotlib.",
    )


def test_python_2_and_print_for_return_are_named(graded):
    assert "Python 2" in graded("hw.py", b"def gini(y):\n    print 'x'").problem
    printing = graded("hw.py", b"def gini(y):\n    print(0.5)")
    assert "Use `return`, not `print`" in printing.examples[0].message
