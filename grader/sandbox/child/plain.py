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
    return _ENCODER.encode(_plain(value)).encode(errors="replace")


def _plain(value: Any) -> Any:
    if type(value) in _SCALARS:
        return value
    if isinstance(value, np.ndarray | np.generic) and not isinstance(value, np.longdouble):
        if value.dtype.kind in "biufU" and value.dtype != np.longdouble:
            return value.tolist()
        return _plain(value.tolist())
    if isinstance(value, tuple):
        return {"tuple": [_plain(item) for item in value]}
    if isinstance(value, list | range | deque):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {"dict": [part for key, item in value.items() for part in (_key(key), _plain(item))]}
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real | Decimal):
        return float(value)
    if type(value).__module__.startswith("pandas") and hasattr(value, "to_numpy"):
        return _plain(value.to_numpy())
    return _opaque(value)


def _key(key: Any) -> Any:
    plain = _plain(key)
    return plain if type(plain) in _SCALARS else _opaque(key)


def _opaque(value: Any) -> dict[str, str]:
    return {"opaque": type(value).__name__}
