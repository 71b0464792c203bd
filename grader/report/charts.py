"""Charts as inline SVG, already escaped.

They take their ink from `currentColor` and have no style attribute, so they need no stylesheet and
suit a strict content security policy. Widths are percentages, so labels keep their size on a phone.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from html import escape
from typing import NamedTuple

from grader.judge.show import counted
from grader.report.statistics import BANDS, Distribution
from grader.report.text import percent

_TOP, _BASE, _HEIGHT = 20, 150, 172


class _Column(NamedTuple):
    tick: str  # written beneath it
    name: str  # read aloud, and shown under the pointer
    size: int


def histogram_svg(distribution: Distribution) -> str:
    bands = enumerate(zip(BANDS, distribution.counts, strict=True))
    columns = [_Column(str(10 * place), band, count) for place, (band, count) in bands]
    return _columns_svg("Scores", columns, "student")


def activity_svg(submissions: Mapping[date, int]) -> str:
    columns = [
        _Column(str(day.day), f"{day:%a} {day.day} {day:%b}", count)
        for day, count in submissions.items()
    ]
    return _columns_svg("Submissions by day", columns, "submission")


def _columns_svg(title: str, columns: Sequence[_Column], noun: str) -> str:
    """As wide as its container. The bars have the class `bar`, for a page to colour."""
    tallest, slot = max(*(each.size for each in columns), 1), 100 / len(columns)
    parts, spoken = [], []
    for place, (tick, name, count) in enumerate(columns):
        middle = f"{(place + 0.5) * slot:.2f}%"
        parts.append(f'<text x="{middle}" y="{_HEIGHT - 5}" opacity=".75">{escape(tick)}</text>')
        if count:
            height = max(round((_BASE - _TOP) * count / tallest), 2)
            spoken.append(escape(f"{name}: {counted(count, noun)}"))
            figure = f"{count / 1000:.0f}k" if count >= 1000 else count
            parts.append(
                f'<rect class="bar" x="{(place + 0.08) * slot:.2f}%" y="{_BASE - height}" '
                f'width="{0.84 * slot:.2f}%" height="{height}" rx="2">'
                f"<title>{spoken[-1]}</title></rect>"
                f'<text x="{middle}" y="{_BASE - height - 6}">{figure}</text>'
            )
    return (
        f'<svg class="histogram" width="100%" height="{_HEIGHT}" role="img" '
        f'aria-label="{escape(title)}. {"; ".join(spoken) or "None yet"}." '
        f'fill="currentColor" font-size="12" text-anchor="middle">{"".join(parts)}'
        f'<rect y="{_BASE}" width="100%" height="1" opacity=".3"/></svg>'
    )


def meter_svg(share: float) -> str:
    """A thin bar as wide as its container, filled to a share from 0 to 1."""
    return (
        f'<svg class="meter" width="100%" height="8" role="img" aria-label="{percent(share)}" '
        'fill="currentColor"><rect width="100%" height="8" rx="4" opacity=".12"/>'
        f'<rect class="bar" width="{100 * share:.1f}%" height="8" rx="4"/></svg>'
    )
