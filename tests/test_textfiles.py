import pytest

from grader.textfiles import decode


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("王芳", "utf-8"), ("José 李", "utf-8"), ("王芳", "utf-16"), ("Zoë Müller", "cp1252")],
)
def test_a_short_list_of_names(name, encoding):
    text = f"name,email\nAnn Lee,ann@example.edu\n{name},b@example.edu\n"
    assert decode(text.encode(encoding)) == text
