"""Turn authors' Markdown, and the judge's messages, into HTML."""

import html
import re
from pathlib import Path
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from grader.judge.content import read_text

_CODE = re.compile(r"`([^`\n]+)`")


def markdown_html(text: str, folder: Path | None = None) -> str:
    """Maths becomes MathML, raw HTML stays text, and `![caption](a.svg)` is read from `folder`."""
    return str(_MARKDOWN.render(text, {"folder": folder}))


def message_html(text: str) -> str:
    """A message may quote a student, so it is escaped whole, and only `backticks` mean anything."""
    return _CODE.sub(r"<code>\1</code>", html.escape(text))


def python_html(source: str) -> str:
    """Escaped source in spans with Pygments' class names, to go inside <pre>."""
    return highlight(source, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))


def _maths(latex: str, options: dict[str, Any]) -> str:
    return convert(latex, display="block" if options["display_mode"] else "inline")


def _image(renderer: Any, tokens: Any, at: int, options: Any, env: dict[str, Any]) -> str:
    name, caption = tokens[at].attrs["src"], html.escape(tokens[at].content)
    if env["folder"] is None or not name.endswith(".svg"):
        return caption
    # Inline, so that the drawing takes the page's colours and needs no route of its own.
    drawing = read_text(env["folder"] / name)
    return f'<span class="figure" role="img" aria-label="{caption}">{drawing}</span>'


_MARKDOWN = MarkdownIt(
    "commonmark",
    {
        "html": False,
        "highlight": lambda code, kind, _: python_html(code) if kind == "python" else "",
    },
)
_MARKDOWN.enable("table").use(dollarmath_plugin, renderer=_maths)
_MARKDOWN.add_render_rule("image", _image)
# Markdown aligns table cells with a style attribute, which the content security policy forbids.
for _cell in ("th_open", "td_open"):
    _MARKDOWN.add_render_rule(_cell, lambda _, tokens, at, *__: f"<{tokens[at].tag}>")
