import pytest

from grader.judge.errors import ContentError
from grader.judge.tables import read_table

CLEAN = "mass,width,fruit\n150,7.5,pêche\n90,6.25,lemon\n"


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "fruit.csv").write_bytes(text.encode(encoding))
    return read_table(tmp_path / "fruit.csv")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN.replace("\n", "\r\n"), "cp1252"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        (CLEAN.replace(",", ";").replace(".", ","), "utf-8"),
        ("Fruit, weighed in May\n\n" + CLEAN.replace("\n", "\n,,\n"), "utf-8"),
        ("# A credit, with, commas\n" + CLEAN.replace(",", " , ").replace("\n", ",\n"), "utf-8"),
    ],
)
def test_a_table_as_spreadsheets_save_it(tmp_path, text, encoding):
    table = read(tmp_path, text, encoding)
    assert table.columns == ("mass", "width", "fruit")
    assert (table.X.tolist(), table.y.tolist()) == ([[150, 7.5], [90, 6.25]], ["pêche", "lemon"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLEAN + "80,,lime\n", "line 4: width is empty"),
        (CLEAN + "#N/A,5,lime\n", "line 4: mass holds numbers"),
        (CLEAN + "80,n/a,lime\n", "line 4: width holds numbers, but 'n/a'"),
        (CLEAN + '"1,080",5,melon\n', "line 4: mass holds numbers, but '1,080'"),
        (CLEAN.partition("\n")[2], "line 1: the header must name every column"),
        ("", "needs a header row"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_line(tmp_path, text, words):
    with pytest.raises(ContentError, match=words):
        read(tmp_path, text)
