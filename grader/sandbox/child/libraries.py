"""Load all that a student may import, since a confined child can open no file."""

import importlib
import os
import random
import sys
import warnings
from collections.abc import Sequence
from typing import Any, NoReturn

import numpy as np

STANDARD = (
    *("__future__", "abc", "array", "ast", "bisect", "cmath", "collections", "contextlib"),
    *("copy", "csv", "dataclasses", "datetime", "decimal", "enum", "fractions", "functools"),
    *("heapq", "io", "itertools", "json", "logging", "math", "numbers", "operator", "pprint"),
    *("queue", "random", "re", "statistics", "string", "textwrap", "time", "traceback"),
    *("timeit", "types", "typing", "unicodedata", "warnings"),
)
# NumPy loads these on first use, and Python its codecs.
_LAZY = (
    *("numpy.char", "numpy.core", "numpy.fft", "numpy.linalg", "numpy.ma", "numpy.polynomial"),
    *("numpy.random", "numpy.rec", "numpy.strings", "numpy.typing"),
    *("encodings.ascii", "encodings.latin_1", "encodings.unicode_escape"),
)
_LEFT_OUT_OF_NUMPY = {"ctypeslib", "distutils", "f2py", "matlib", "testing"}


def preload(extra_libraries: Sequence[str]) -> None:
    for name in (*STANDARD, *_LAZY, *extra_libraries):
        importlib.import_module(name)
    np.__all__[:] = [name for name in np.__all__ if name not in _LEFT_OUT_OF_NUMPY]
    # BLAS maps its buffer at the first product, and aborts if it cannot.
    np.ones((128, 128)) @ np.ones((128, 128))
    warnings.simplefilter("ignore")
    _seed_randomness()


def close_imports(extra_libraries: Sequence[str]) -> None:
    """Make any other import fail with a message that says what is allowed."""
    extras = "".join(f", {name}" for name in extra_libraries if "." not in name)

    class Refusal:
        @staticmethod
        def find_spec(name: str, *_: object) -> NoReturn:
            raise ModuleNotFoundError(
                f"{name} is not available here. You may use NumPy{extras} and the computing parts "
                "of the standard library (math, collections, itertools, heapq, statistics, ...).",
                name=name,
            )

    sys.meta_path[:] = [Refusal]


def _seed_randomness() -> None:
    """The same code must earn the same score, even if it breaks ties at random."""
    entropy = random.Random(0)
    seed_generator = random.Random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed_generator(self, entropy.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed  # type: ignore[method-assign]
    vars(random).update(seed=vars(random)["_inst"].seed, _urandom=entropy.randbytes)
    vars(os).update(urandom=entropy.randbytes)
    random.seed(0)
    np.random.seed(0)
