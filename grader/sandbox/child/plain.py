"""Encode a returned value as JSON. Objects do not travel: only what they are worth, or a name."""

import json
from collections import deque
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np

_SCALARS = frozenset({type(None), bool, int, float, str})
_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"))


def encode(value: Any) -> bytes:
    return _ENCODER.encode(_plain(value, ())).encode(errors="replace")


def _plain(value: Any, holders: tuple[int, ...]) -> Any:
    if type(value) in _SCALARS:
        return value
    if id(value) in holders:  # such as a tree's link to its parent, which a checker may ignore
        return _opaque(value)
    holders += (id(value),)
    if isinstance(value, np.ndarray | np.generic) and not isinstance(value, np.longdouble):
        if value.dtype.kind in "biufU" and value.dtype != np.longdouble:
            return value.tolist()
        return _plain(value.tolist(), holders)
    if isinstance(value, tuple):
        return {"tuple": [_plain(item, holders) for item in value]}
    if isinstance(value, list | range | deque):
        return [_plain(item, holders) for item in value]
    if isinstance(value, dict):
        pairs = ((_key(key), _plain(item, holders)) for key, item in value.items())
        return {"dict": [part for pair in pairs for part in pair]}
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real | Decimal):
        return float(value)
    if type(value).__module__.startswith("pandas") and hasattr(value, "to_numpy"):
        return _plain(value.to_numpy(), holders)
    return _opaque(value)


def _key(key: Any) -> Any:
    plain = _plain(key, ())
    return plain if type(plain) in _SCALARS else _opaque(key)


def _opaque(value: Any) -> dict[str, str]:
    return {"opaque": type(value).__name__}
