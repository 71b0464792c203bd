"""Find the folders that the wheel carries inside the package, and a checkout beside it."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

EXERCISES = _ROOT / "exercises"
MIGRATIONS = _ROOT / "migrations"
