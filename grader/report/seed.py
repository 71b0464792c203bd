"""The seed for grading offline: a secret, so that nobody can look up the generated cases."""

import os
from contextlib import suppress
from pathlib import Path


def user_seed() -> str:
    """Made at first use, and the same ever after. Raises OSError."""
    data_home = Path(os.environ.get("XDG_DATA_HOME", ""))
    if not data_home.is_absolute():
        data_home = Path("~/.local/share").expanduser()
    file = data_home / "grader" / "seed"
    if not file.exists():
        _create(file)
    if not (seed := file.read_text().strip()):
        raise OSError(f"{file} is empty; delete it to have a new one made")
    return seed


def _create(file: Path) -> None:
    import secrets
    import tempfile

    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft:  # readable by its owner alone
        print(secrets.token_hex(16), file=draft, flush=True)
        os.fsync(draft.fileno())
        # A link appears whole and replaces nothing, so racing first runs all get the winner's seed.
        with suppress(FileExistsError):
            os.link(draft.name, file)
