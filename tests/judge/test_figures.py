from xml.etree import ElementTree

from grader.author import Line, Node, scatter, tree
from grader.judge.prose import markdown_html, message_html

HOSTILE = '"><script>'


def words_in(figure):
    drawing = ElementTree.fromstring(figure.svg)
    assert not [each for each in drawing.iter() if "script" in each.tag or "style" in each.attrib]
    return list(drawing.itertext())


def test_labels_stay_text():
    assert f"class {HOSTILE}" in words_in(scatter([[0, 0], [1, 1]], [HOSTILE, "b"], HOSTILE))
    assert words_in(tree(Node("root", [(HOSTILE, Node(HOSTILE))]), HOSTILE)).count(HOSTILE) == 2


def test_a_line_is_drawn_between_the_points_that_it_divides():
    text = scatter([[0], [4]], [0, 1], "", lines=[Line((1, 0), 2, "best", "right")]).text
    assert text.splitlines()[2].strip("|").split() == ["o", "#", "x"]


def test_a_large_tree_keeps_the_way_to_its_mark():
    def grown(depth, marked):
        if depth == 0:
            return Node("leaf", mark="first wrong node" if marked else "")
        return Node("split", [("yes", grown(depth - 1, marked)), ("no", grown(depth - 1, False))])

    figure = tree(grown(9, True), "")
    assert "first wrong node" in words_in(figure)
    assert len(figure.text.splitlines()) <= 40


def test_prose_keeps_markup_as_text_and_renders_maths():
    assert message_html("`<b>` <i>") == "<code>&lt;b&gt;</code> &lt;i&gt;"
    page = markdown_html("<script> $p^2$\n\n|a|\n|-:|\n|1|")
    assert "&lt;script&gt;" in page
    assert "<msup>" in page
    assert "style=" not in page
