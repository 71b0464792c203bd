"""Write SVG that passes a strict content security policy and suits light and dark pages."""

from collections.abc import Iterable
from html import escape

from grader.sandbox.replies import printable

INK = "currentColor"
GOOD = "#1a9868"
BAD = "#e5484d"


def element(name: str, inside: str = "", **attributes: object) -> str:
    """`inside` is markup. An underscore in an attribute's name stands for a hyphen."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(_short(value))}"' for key, value in attributes.items()
    )
    return f"<{name}{written}>{inside}</{name}>"


def text(x: float, y: float, words: str, anchor: str = "middle", **attributes: object) -> str:
    style = {"fill": INK, "text_anchor": anchor} | attributes
    return element("text", escape(printable(words)), x=x, y=y, **style)


def document(width: float, height: float, caption: str, parts: Iterable[str]) -> str:
    return element(
        "svg",
        "".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:.0f} {height:.0f}",
        width=round(width),
        height=round(height),
        role="img",
        aria_label=printable(caption),
        font_size=13,
        font_family="system-ui, sans-serif",
    )


def _short(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else str(value)
