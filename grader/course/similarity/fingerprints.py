"""Have source reduced to hashes in the sandbox, since it is parsed nowhere else."""

import hashlib
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader.sandbox.host import Sandbox
from grader.sandbox.limits import Limits
from grader.sandbox.session import Sources, pack_call

_TOKENISER = Path(__file__).with_name("tokens.py").read_text(encoding="utf-8")
SCHEME = hashlib.sha256(f"{sys.version_info[:2]}{_TOKENISER}".encode()).hexdigest()[:16]


class Statement(NamedTuple):
    file: str
    first_line: int
    last_line: int
    hashes: tuple[int, ...]


Statements = list[Statement]
decode_statements = msgspec.json.Decoder(Statements).decode


def fingerprint(sandbox: Sandbox, function: str, works: Iterable[Sources]) -> list[Statements]:
    """Work that cannot be parsed has no statements. None of it is run, so one child serves all."""
    found = []
    with sandbox.session({"tokens.py": _TOKENISER}, "statements_of", Limits(5)) as session:
        if fault := session.load().fault:
            raise RuntimeError(f"The tokeniser could not be loaded: {fault}")
        for sources in works:
            (reply,) = session.call([pack_call([dict(sources), function], keep_output=False)])
            found.append([] if reply.fault else msgspec.convert(reply.value, Statements))
    return found
