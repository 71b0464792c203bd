"""Write values and calls for a student to read, or paste."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from grader.sandbox.replies import Opaque, WasTuple

_MOST_CHARS = 600
_MOST_ITEMS = 60


def show(value: Any) -> str:
    """A value, with floats to six figures and cut to a readable length."""
    text = _write(value, _rounded, _MOST_ITEMS)
    return text if len(text) <= _MOST_CHARS else text[:_MOST_CHARS] + " …"


def show_call(function: str, arguments: Sequence[Any]) -> str:
    """Python that makes exactly this call."""
    return f"{function}({', '.join(_write(argument, _exact, None) for argument in arguments)})"


def describe(value: Any) -> str:
    """What sort of thing a returned value is."""
    match value:
        case None | bool():
            return str(value)
        case int() | float():
            return f"the single number {show(value)}"
        case str():
            return f"the string {show(value[:40])}"
        case list():
            if value and all(isinstance(item, list) for item in value):
                return f"{counted(len(value), 'row')} of values"
            return f"a sequence of {counted(len(value), 'value')}"
        case dict():
            return "a dict"
        case Opaque():
            return f"an object of type {value.type_name}"
    return show(value)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _write(value: Any, leaf: Callable[[Any], str], most: int | None) -> str:
    if isinstance(value, dict):
        pairs = list(value.items())[:most]
        parts = [f"{_write(key, leaf, most)}: {_write(item, leaf, most)}" for key, item in pairs]
        brackets = "{}"
    elif isinstance(value, list | tuple):
        parts = [_write(item, leaf, most) for item in value[:most]]
        brackets = "()" if isinstance(value, tuple | WasTuple) else "[]"
    else:
        return leaf(value.item() if isinstance(value, np.generic) else value)
    if len(parts) < len(value):
        parts.append("…")
    comma = "," if brackets == "()" and len(parts) == 1 else ""
    return f"{brackets[0]}{', '.join(parts)}{comma}{brackets[1]}"


def _rounded(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return show(value.tolist())
    return f"{value + 0:.6g}" if isinstance(value, float) else repr(value)[:_MOST_CHARS]


def _exact(value: Any) -> str:
    if isinstance(value, np.ndarray):
        dtype = {"i": "int", "U": "str", "b": "bool", "O": "object"}.get(value.dtype.kind, "float")
        if value.size == 0 and value.ndim > 1:
            return f"np.empty({value.shape}, dtype={dtype})"
        typed = f", dtype={dtype}" if value.size == 0 or dtype == "object" else ""
        return f"np.array({_write(value.tolist(), _exact, None)}{typed})"
    if isinstance(value, float) and not np.isfinite(value):
        return f"float('{value}')"
    return repr(value)
