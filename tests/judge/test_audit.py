"""Each kind of defect, planted in the scaffolded exercise, is caught."""

import pytest

from grader.judge.audit import audit
from grader.judge.catalog import Catalog
from grader.judge.errors import ContentError
from grader.judge.scaffold import scaffold
from tests.judging import graded

COMPARE = "\n\nfrom grader.author import expect\ndef compare(got, expected, values):\n    "
MISTAKE = '\nNEW = Misconception("new", "A hint.")\n@NEW.instead_of("{}")\ndef new(right, v):\n    '
CHECK = '\n@check(points=1)\ndef extra(rng):\n    "Extra"\n    '

# The file, the text to replace (None to append), what to put, and words of the report.
DEFECTS = {
    "oracle": ("oracle.py", "sum(values) / len(values)", "0", "disagrees with the oracle"),
    "sample fails": ("samples/loops.py", "abs(value - mean)", "abs(value)", "right solution fails"),
    "sample is slow": (
        "samples/loops.py",
        "    mean =",
        "    import time; time.sleep(0.25)\n    mean =",
        "comes near a limit",
    ),
    "sample is large": (
        "samples/loops.py",
        "    mean =",
        "    bytes(200 << 20)\n    mean =",
        "near",
    ),
    "full marks": (
        "feedback.py",
        None,
        MISTAKE.format("centre") + "return right(v) + 1e-9",
        "the misconception new earns full marks",
    ),
    "twins": (
        "feedback.py",
        None,
        MISTAKE.format("centre") + "return np.percentile(v, 50)",
        "new (implementation 1, new) cannot be told from another",
    ),
    "unknown step": ("feedback.py", None, MISTAKE.format("nope") + "pass", "replaces nope"),
    "starter": (
        "starter.py",
        "raise NotImplementedError",
        "return np.abs(values - values.mean()).mean()",
        "the starter earns 10 points",
    ),
    "constant": ("checks.py", "points=1, edge=True", "points=1", "the constant answer 0 earns"),
    "lookup": ("checks.py", None, CHECK + "yield from [case([1, 2]), case([1, 9])]", "every seed"),
    "mutant": (
        "reference.py",
        "    return np.mean(np.abs",
        "    if len(values) == 2:\n        return abs(values[0] - values[1]) / 2\n"
        "    return np.mean(np.abs",
        "a mutant of the reference (line 10: `values[0] - values[1]` to `values[0] + values[1]`)",
    ),
    "accepts NaN": ("checks.py", None, COMPARE + "pass", "compare accepts nan"),
    "checker crashes": ("checks.py", None, COMPARE + "got - expected", "compare raised TypeError"),
    "checker returns": ("checks.py", None, COMPARE + "return False", "must raise Wrong"),
    "generator crashes": ("checks.py", None, CHECK + "yield 1 / 0", "checks.py, line 36"),
    "not a case": ("checks.py", None, CHECK + "yield [1]", "must yield case(values)"),
    "no table": ("checks.py", '"heights"', '"widths"', "there is no tables/widths.csv"),
    "unknown key": (
        "exercise.toml",
        None,
        "cpu = 2",
        "exercise.toml: Object contains unknown field",
    ),
    "prerequisite": ("exercise.toml", None, 'builds_on = ["ginni"]', "builds_on names ginni"),
    "explain": ("feedback.py", "    distances =", "    got + 1\n    distances =", "explain raised"),
}


def plant(folder, name):
    file, old, new, words = DEFECTS[name]
    text = (folder / file).read_text()
    assert old is None or old in text
    (folder / file).write_text(text + new if old is None else text.replace(old, new))
    return words


@pytest.fixture
def folder(tmp_path):
    return scaffold(tmp_path, "spread")


def report(sandbox, folder):
    return "\n".join(audit(sandbox, Catalog([folder.parent]), folder.name, seeds=2))


def test_the_scaffold_has_no_defect(sandbox, folder):
    assert report(sandbox, folder) == ""


@pytest.mark.parametrize("name", DEFECTS)
def test_a_defect_is_reported(sandbox, folder, name):
    words = plant(folder, name)
    assert words in report(sandbox, folder)


def test_all_defects_come_in_one_run(sandbox, folder):
    expected = [plant(folder, name) for name in ("oracle", "starter", "constant", "twins")]
    found = report(sandbox, folder)
    assert [words for words in expected if words not in found] == []


def test_a_broken_checker_gives_no_mark(sandbox, folder):
    plant(folder, "checker crashes")
    with pytest.raises(ContentError, match=r"checks\.py, line \d+: compare raised TypeError"):
        graded(sandbox, Catalog([folder.parent]).exercise("spread"), "def spread(v): return 'a'")


@pytest.mark.parametrize(
    ("file", "changes"),
    [
        ("prompt.md", False),
        ("feedback.py", False),
        ("checks.py", True),
        ("tables/heights.csv", True),
    ],
)
def test_the_version_follows_what_decides_marks(folder, file, changes):
    before = Catalog([folder.parent]).exercise("spread").version
    (folder / file).write_text((folder / file).read_text() + "# edited\n")
    assert (Catalog([folder.parent]).exercise("spread").version != before) is changes


def test_the_version_follows_shared_code(folder):
    shared = folder.parent / "shared" / "sizes.py"
    shared.parent.mkdir()
    with (folder / "checks.py").open("a") as checks:
        checks.write("from ..shared import sizes, splits\n")
    versions = set()
    for text in ("MOST = 1", "MOST = 20"):
        shared.write_text(text)
        versions.add(Catalog([folder.parent]).exercise("spread").version)
    assert len(versions) == 2
