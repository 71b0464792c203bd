"""Random secrets that are made at first use and kept in a private file."""

import os
from contextlib import suppress
from pathlib import Path


def secret_in(file: Path, size_bytes: int) -> str:
    """The same ever after. Raises OSError."""
    if not file.exists():
        _create(file, size_bytes)
    if not (secret := file.read_text().strip()):
        raise OSError(f"{file} is empty; delete it to have a new one made")
    return secret


def _create(file: Path, size_bytes: int) -> None:
    import secrets
    import tempfile

    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft:  # readable by its owner alone
        print(secrets.token_hex(size_bytes), file=draft, flush=True)
        os.fsync(draft.fileno())
        # A link appears whole and replaces nothing, so racing first runs all get the winner's.
        with suppress(FileExistsError):
            os.link(draft.name, file)
