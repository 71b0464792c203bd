"""The seed for grading offline: a secret, so that nobody can look up the generated cases."""

import os
from pathlib import Path

from grader.secret_files import secret_in


def data_home() -> Path:
    """This user's folder for what the product keeps."""
    home = Path(os.environ.get("XDG_DATA_HOME", ""))
    return (home if home.is_absolute() else Path("~/.local/share").expanduser()) / "grader"


def user_seed() -> str:
    """Made at first use, and the same ever after. Raises OSError."""
    return secret_in(data_home() / "seed", 16)
