from hypothesis import given, settings
from hypothesis import strategies as st

from grader.report.diffs import MAX_LINE_CHARS, MAX_SHOWN_LINES, diff
from grader.sandbox.limits import MAX_SOURCE_BYTES


def changed(earlier, later):
    lines = diff({"a.py": earlier}, {"a.py": later}).lines
    return [tuple(each) for each in lines if each.kind in ("added", "removed")]


@settings(derandomize=True, database=None, deadline=None)
@given(*[st.lists(st.sampled_from(["a", "b", "", "pass"]), max_size=30)] * 2)
def test_without_the_changed_lines_both_sources_are_the_same(old, new):
    edits = changed(*("".join(f"{line}\n" for line in lines) for lines in (old, new)))

    def rest(lines, kind):
        return [line for n, line in enumerate(lines, start=1) if (kind, line, n) not in edits]

    assert rest(old, "removed") == rest(new, "added")


def test_distant_edits_in_the_largest_source_are_found_exactly():
    old = [f"value_{n:05} = compute(value_{n:05}) + 1" for n in range(13_000)]
    new = ["first", *old[1:-1], "last"]
    assert len("\n".join(old)) <= MAX_SOURCE_BYTES
    assert changed("\n".join(old), "\n".join(new)) == [
        ("removed", old[0], 1),
        ("added", "first", 1),
        ("removed", old[-1], 13_000),
        ("added", "last", 13_000),
    ]


def test_what_is_shown_is_bounded_whatever_the_source():
    repeats = MAX_SOURCE_BYTES // 6
    many = diff({"a.py": "a\nb\nb\n" * repeats}, {"a.py": "b\na\na\n" * repeats})
    assert many.cut_short and len(many.lines) == MAX_SHOWN_LINES
    assert changed("", "x" * MAX_SOURCE_BYTES) == [("added", "x" * MAX_LINE_CHARS + "…", 1)]


def test_a_new_name_or_line_ending_is_no_change():
    assert diff({"solution.py": "a\nb"}, {"hw.ipynb": "a\r\nb\r\n"}).lines == []


def test_files_that_come_and_go_are_shown():
    lines = diff({"a.py": "x", "old.py": "y"}, {"a.py": "x", "new.py": "z"}).lines
    assert [each[:2] for each in lines] == [
        ("file", "new.py"),
        ("added", "z"),
        ("file", "old.py"),
        ("removed", "y"),
    ]
