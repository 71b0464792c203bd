"""What comes back from a child, and the decoder that distrusts it."""

import json
import re
from enum import StrEnum
from itertools import accumulate
from typing import Any

from msgspec import Struct, ValidationError, convert

from grader.sandbox.limits import MAX_DICT_ENTRIES, MAX_REPLY_CONTAINERS, MAX_REPLY_DEPTH

_MAX_TEXT_CHARS = 600
_MAX_FRAMES = 6
_MAX_NOTES = 20
# Terminal escapes, direction overrides, and halves of surrogate pairs, which UTF-8 cannot hold.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


class FaultKind(StrEnum):
    UNREADABLE = "unreadable"  # empty, binary or too large: never run
    SYNTAX = "syntax"
    MISSING = "missing"
    EXCEPTION = "exception"
    EXIT = "exit"
    TIMEOUT = "timeout"
    MEMORY = "memory"
    BAD_REPLY = "bad-reply"


class Frame(Struct, frozen=True):
    """One of the student's own lines."""

    place: str  # such as "hw1.py, line 4"
    code: str


class Fault(Struct, frozen=True):
    kind: FaultKind
    message: str = ""
    exception: str = ""  # the class's name
    frames: tuple[Frame, ...] = ()  # outermost first


class Opaque(Struct, frozen=True):
    """Stands for a returned object that is not plain data."""

    type_name: str

    def __repr__(self) -> str:
        return f"<{self.type_name} object>"


class WasTuple(list[Any]):
    """Equal to a list, so that no checker can tell the two apart, but shown as a tuple."""


class Reply(Struct, frozen=True):
    """A call's result. A value is made of None, bool, int, float, str, list, dict and Opaque."""

    value: Any = None
    fault: Fault | None = None
    output: str = ""


class BadReply(Exception):
    """The child sent something that breaks the protocol or a limit."""


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r", ""))


def decode_value(body: bytes) -> Any:
    _check_shape(body)
    try:
        return _DECODER.decode(body.decode())
    except (ValueError, TypeError) as error:
        raise BadReply("The returned value could not be read.") from error


def decode_notes(body: bytes) -> tuple[str, ...]:
    notes = _typed(decode_value(body), tuple[str, ...])
    return tuple(_short(note) for note in notes[:_MAX_NOTES])


def decode_fault(body: bytes) -> Fault:
    shape = tuple[FaultKind, str, str, list[tuple[str, str]]]
    kind, message, exception, frames = _typed(decode_value(body), shape)
    kept = tuple(Frame(_short(place), _short(code)) for place, code in frames[-_MAX_FRAMES:])
    return Fault(kind, _short(message), _short(exception, 60), kept)


def _typed(value: Any, shape: Any) -> Any:
    try:
        return convert(value, shape)
    except (ValidationError, UnicodeError) as error:
        raise BadReply("The reply could not be read.") from error


def _short(text: str, most: int = _MAX_TEXT_CHARS) -> str:
    return printable(text[:most]) + ("…" if len(text) > most else "")


def _check_shape(body: bytes) -> None:
    if body.count(b"[") + body.count(b"{") <= MAX_REPLY_DEPTH:
        return
    outside_strings = b"".join(body.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"')[::2])
    brackets = outside_strings.translate(None, _NOT_BRACKETS)
    if len(brackets) > 2 * MAX_REPLY_CONTAINERS:
        raise BadReply(f"The returned value holds over {MAX_REPLY_CONTAINERS:,} lists and dicts.")
    steps = (1 if byte in b"[{" else -1 for byte in brackets)
    if max(accumulate(steps), default=0) > MAX_REPLY_DEPTH:
        raise BadReply(f"The returned value is nested more than {MAX_REPLY_DEPTH} levels deep.")


def _untag(tagged: dict[str, Any]) -> Any:
    match tagged:
        case {"opaque": str(type_name)}:
            return Opaque(_short(type_name, 60))
        case {"tuple": list(items)}:
            return WasTuple(items)
        case {"dict": list(keys_and_values)}:
            if len(keys_and_values) > 2 * MAX_DICT_ENTRIES:
                raise BadReply(f"A returned dict has more than {MAX_DICT_ENTRIES} entries.")
            return dict(zip(keys_and_values[::2], keys_and_values[1::2], strict=True))
    raise ValueError("unknown tag")


_DECODER = json.JSONDecoder(object_hook=_untag)
