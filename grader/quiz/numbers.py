"""Read a number as people type it, and write one for them to read."""

import math
import re

_SAME_MEANING = str.maketrans(
    dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014\uff0d", "-")
    | dict.fromkeys("\u2044\u2215\u00f7\uff0f", "/")
    | dict.fromkeys("\uff0e\u066b\u00b7", ".")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff", "")
    | {"\uff0c": ",", "\uff05": "%", "\uff0b": "+"}
)
_PARTS = re.compile(r"([-+]?) ?([\d., ]*\d[.,]?)(?:[eE]([-+]?\d+))?")
_PLAIN = re.compile(r"\d*[.,]?\d*")
_GROUPED = re.compile(r"([1-9]\d{0,2}([., ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2},\d{3}")
_ADVICE = "Type one number and nothing else, such as 0.25 or 1/4."


class NotANumber(ValueError):
    """The message is for the student, and quotes nothing of theirs but digits."""


def read_number(typed: str) -> float:
    text = _tidy(typed)
    above, slash, below = text.removesuffix("%").partition("/")
    value = _decimal(above)
    if slash:
        if not (divisor := _decimal(below)):
            raise NotANumber("A fraction cannot have 0 below the line.")
        value /= divisor
    return _finite(value / 100 if is_percentage(text) else value)


def is_percentage(typed: str) -> bool:
    return _tidy(typed).endswith("%")


def within(value: float, target: float, tolerance: float) -> bool:
    """The slack is for binary rounding alone: 0.38 is within 0.005 of 0.375."""
    return abs(value - target) <= tolerance + 4 * math.ulp(target) + 1e-12 * tolerance


def written(value: float, places: int = 3) -> str:
    """Rounded as on paper, with no trailing zeros and a true minus sign."""
    text = f"{value * (1 + 1e-14):.{places}f}"
    text = text.rstrip("0").rstrip(".") if places else text
    return "0" if text == "-0" else text.replace("-", "−")


def exactly(value: float) -> str:
    return f"{value + 0:.15g}".replace("-", "−")


def _tidy(typed: str) -> str:
    return " ".join(typed.translate(_SAME_MEANING).split()).lstrip("=≈~ ")


def _decimal(text: str) -> float:
    if not (parts := _PARTS.fullmatch(text.strip())):
        raise NotANumber(f"That cannot be read as a number. {_ADVICE}")
    sign, digits, exponent = parts.groups()
    if _EITHER_WAY.fullmatch(digits):
        point, whole = digits.replace(",", "."), digits.replace(",", "")
        raise NotANumber(f"{digits} could mean {point} or {whole}. Type the one that you mean.")
    if _PLAIN.fullmatch(digits):
        digits = digits.replace(",", ".")
    elif grouped := _GROUPED.fullmatch(digits):
        digits = f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"
    else:
        raise NotANumber(f"That looks like more than one number. {_ADVICE}")
    return _finite(float(f"{sign}{digits}e{exponent or 0}"))


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise NotANumber("That number is too large.")
    return value
