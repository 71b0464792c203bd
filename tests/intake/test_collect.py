import multiprocessing
import os
import random

import pytest

from grader.intake.collect import Submission, Unreadable, collect
from tests.intake.handins import notebook, zipped


@pytest.fixture(params=["zip", "folder"])
def gather(request, tmp_path):
    def gather(files):
        path = tmp_path / f"class.{request.param}"
        if request.param == "zip":
            path.write_bytes(zipped(files))
            return collect([path])
        for name, data in files.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return collect([path])

    return gather


def work(batch):
    """Each student's sources, or why there are none."""
    found = {}
    for submission in batch.submissions:
        assert submission.student not in found
        try:
            found[submission.student] = submission.read()
        except Unreadable as error:
            found[submission.student] = str(error)
    return found


def left_out(batch):
    return {each.source.rpartition("/")[2]: each.reason for each in batch.left_out}


def test_canvas(gather):
    batch = gather(
        {
            "okontamira_4107_880213_hw1.py": "old",
            "okontamira_4107_880214_hw1 (1).py": "new",
            "okontamira_4107_880215_report.pdf": "",
            "muñozjosé_LATE_4108_880216_2026_03_hw1-2.py": "b",
            "team_1_4109_880217_hw1.zip": zipped({"hw1.py": "c"}),
            "LATE_anon_k3Zp9_880218_hw1.py": "d",
            "leeann_4110_text.html": "",
            "kimbo_4111_880219_hw1.ipynb": notebook("x")[:40],
            "__MACOSX/._okontamira_4107_880213_hw1.py": "",
            "by_mail.py": "e",
        }
    )
    found = work(batch)
    assert batch.layout == "Canvas"
    assert "No Python code" in found.pop("4110")
    assert "cut short" in found.pop("4111")
    assert found == {
        "4107": {"hw1 (1).py": "new"},
        "4108": {"2026_03_hw1-2.py": "b"},
        "4109": {"hw1.py": "c"},
        "k3Zp9": {"hw1.py": "d"},
        "by_mail": {"by_mail.py": "e"},
    }
    assert {each.student for each in batch.submissions if each.late} == {"4108", "k3Zp9"}
    assert len(batch.left_out) == 3
    assert "hw1 (1).py" in left_out(batch)["okontamira_4107_880213_hw1.py"]


def test_moodle(gather):
    batch = gather(
        {
            "Mira Okonta_5521_assignsubmission_file/src/hw1.py": "a",
            "Mira Okonta_5521_assignsubmission_onlinetext/onlinetext.html": "",
            "Mira Okonta_5522_assignsubmission_file_/hw1.py": "b",
            "Bo Kim_5523_assignsubmission_file_my_hw1.py": "c",
            "Default group_assignsubmission_file/hw1.py": "d",
        }
    )
    assert batch.layout == "Moodle"
    assert work(batch) == {
        "5521": {"src/hw1.py": "a"},
        "5522": {"hw1.py": "b"},
        "5523": {"my_hw1.py": "c"},
        "Default group": {"hw1.py": "d"},
    }
    assert {each.name for each in batch.submissions} == {"Mira Okonta", "Bo Kim", "Default group"}


def test_blackboard_takes_the_last_attempt_with_code(gather):
    mira, bo = "HW_1_m_okonta_attempt_2026-03", "HW_1_bkim_attempt_2026-03"
    batch = gather(
        {
            f"{mira}-05-09-00-00_hw1.py": "new",
            f"{mira}-05-09-00-00.txt": "Name: Mira Okonta (m_okonta)\r\nComments:",
            f"{mira}-04-21-07-55_hw1.py": "old",
            f"{mira}-04-21-07-55_tools.py": "old",
            f"{bo}-04-10-00-00_hw1.py": "b",
            f"{bo}-05-10-00-00_report.pdf": "",
        }
    )
    assert work(batch) == {"m_okonta": {"hw1.py": "new"}, "bkim": {"hw1.py": "b"}}
    (first,) = [each for each in batch.submissions if each.name == "Mira Okonta"]
    assert first.notes == ("Of your 2 attempts, the last was graded.",)
    assert len(batch.left_out) == 4


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Mar 4, 2026 1107 AM", "Mar 4, 2026 107 PM"),
        ("Mar 4, 2026 1205 AM", "Mar 4, 2026 900 AM"),
        ("Mar 31, 2026 1107 PM", "Apr 1, 2026 100 AM"),
        ("30 juin 2026 2307", "1 juillet 2026 0900"),
        ("2026-03-09 2307", "2026-03-10 0900"),
    ],
)
def test_brightspace(gather, earlier, later):
    batch = gather(
        {
            f"20417-731902 - Mira Okonta-Lee - {later}/hw1.py": "new",
            f"20417-731902 - Mira Okonta-Lee - {earlier}/hw1.py": "old",
            f"20418-731902 - Bo Kim - {earlier} - hw - final.py": "b",
            "index.html": "",
        }
    )
    assert work(batch) == {"20417": {"hw1.py": "new"}, "20418": {"hw - final.py": "b"}}
    assert batch.submissions[0].name == "Mira Okonta-Lee"


def test_gradescope_gives_each_member_of_a_group_a_submission(gather):
    metadata = """---
submission_1:
  :submitters:
  - :name: Mira Okonta
    :sid: 0041077
    :email: mira@example.edu
  - {':name': Bo Kim, ':sid': , ':email': bo@example.edu}
  :created_at: 2026-03-04 21:07:55
  :history:
  - :submitters: [{':name': Other}]
...
---
submission_2:
  :submitters: [{':name': Ann, ':sid': '7'}]
"""
    batch = gather(
        {
            "assignment_9_export/submission_metadata.yml": metadata,
            "assignment_9_export/submission_1/hw1.py": "a",
            "assignment_9_export/submission_2/hw1.py": "b",
        }
    )
    assert work(batch) == {
        "0041077": {"hw1.py": "a"},
        "bo@example.edu": {"hw1.py": "a"},
        "7": {"hw1.py": "b"},
    }
    assert batch.submissions[0].email == "mira@example.edu"


def test_a_student_is_a_file_or_a_folder(gather):
    batch = gather(
        {
            "all/ann.py": "a",
            "all/ann.pdf": "",
            "all/bo/hw.py": "b",
            "all/bo/lib/tools.py": "t",
            "all/bo/.ipynb_checkpoints/hw-checkpoint.ipynb": "",
            "all/cy/attempt 2/hw.py": "old",
            "all/cy/attempt 10/main.py": "new",
            "all/di.pdf": "",
            "all/ed.zip": b"PK",
            "all/train.csv": "",
        }
    )
    found = work(batch)
    assert "only di.pdf" in found.pop("di")
    assert "damaged" in found.pop("ed")
    assert found == {
        "ann": {"ann.py": "a"},
        "bo": {"hw.py": "b", "lib/tools.py": "t"},
        "cy": {"attempt 10/main.py": "new"},
    }
    assert len(batch.left_out) == 4


@pytest.mark.parametrize(
    "names",
    [
        ["hw_1_2_ann.py", "hw_1_2_bo.py"],
        ["lab_1_1001_ann.py", "lab_1_1002_bo.py"],
        ["ann_2026_10_hw.py", "bo_2026_10_hw.py"],
        ["hw.py", "hw (1).py"],
        ["ann.py", "ann.ipynb"],
    ],
)
def test_loose_files_are_never_merged(gather, names):
    batch = gather(dict.fromkeys(names, "x = 1"))
    assert (batch.layout, len(work(batch))) == ("plain", 2)


def test_files_of_one_name_take_their_folders_names(tmp_path):
    for student in ("ann", "bo"):
        (tmp_path / student).mkdir()
        (tmp_path / student / "hw.py").write_text(student)
    found = work(collect(sorted(tmp_path.glob("*/hw.py"))))
    assert found == {"ann": {"hw.py": "ann"}, "bo": {"hw.py": "bo"}}


def test_links_and_pipes_are_not_followed(tmp_path):
    (tmp_path / "ann.py").write_text("a")
    (tmp_path / "bo.py").symlink_to("ann.py")
    os.mkfifo(tmp_path / "cy.py")
    found = work(collect([tmp_path]))
    assert all("not followed" in found[student] for student in ("bo", "cy"))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forked_workers_read_one_archive_at_once(gather):
    batch = gather({f"s{n:03}.py": f"x = {n}\n" * 50 for n in range(200)})
    with multiprocessing.get_context("fork").Pool(3) as pool:
        read = pool.map(Submission.read, batch.submissions, chunksize=1)
    assert read == [{f"s{n:03}.py": f"x = {n}\n" * 50} for n in range(200)]


def test_a_damaged_archive_never_raises(tmp_path):
    whole = zipped({f"s{n}_41{n}_88{n}_hw.zip": zipped({"hw.py": "x = 1"}) for n in range(3)})
    rng = random.Random(0)
    outcomes = set()
    for number in range(400):
        data = bytearray(whole)
        for _ in range(rng.randint(1, 6)):
            data[rng.randrange(len(data))] = rng.randrange(256)
        path = tmp_path / f"{number}.zip"
        path.write_bytes(data)
        outcomes |= set(map(type, work(collect([path])).values()))
    assert outcomes == {dict, str}


def test_files_that_import_each_other_are_one_students(gather):
    files = {"ann/main.py": "from tools import size", "ann/tools.py": "size = len"}
    assert list(work(gather(files)).values()) == [files]


def test_students_who_import_one_helper_stay_apart(gather):
    files = {"all/ann.py": "import tools", "all/bo.py": "import tools", "all/tools.py": ""}
    assert work(gather(files)).keys() == {"ann", "bo", "tools"}


def test_one_oddly_named_file_does_not_decide_the_layout(gather):
    names = ["a_410_881_B_5_assignsubmission_file_hw.py", "b_411_882_hw.py", "c_412_883_hw.py"]
    assert work(gather(dict.fromkeys(names, "x = 1"))).keys() == {"410", "411", "412"}


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (["Section 1/ann.py", "Section 1/bo.py", "Section 2/cy.py"], ["ann", "bo", "cy"]),
        (["secA/ann/hw.py", "secA/bo/hw.py", "secB/cy/hw.py"], ["ann", "bo", "cy"]),
        ([f"{'mon' if c < 'g' else 'tue'}/{c}.py" for c in "abcdefghijkl"], list("abcdefghijkl")),
        ([f"{who}/{c}.py" for who in ("ann", "bo") for c in "abcdef"], ["ann", "bo"]),
    ],
)
def test_a_section_is_not_one_student(tmp_path, files, students):
    for name in files:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("def gini(labels): pass")
    assert sorted(each.student for each in collect([tmp_path]).submissions) == students
