"""Find a package's modules, so that a new feature is a new file and no list needs editing."""

import importlib
import pkgutil
from functools import cache
from types import ModuleType


@cache
def modules_in(package: str) -> tuple[ModuleType, ...]:
    """In the order of their names."""
    found = pkgutil.iter_modules(importlib.import_module(package).__path__)
    return tuple(importlib.import_module(f"{package}.{module.name}") for module in found)
