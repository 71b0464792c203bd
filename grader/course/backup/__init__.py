"""A whole installation as one zip file, and back again.

The file holds a manifest, and under `data/` a data folder. Its database is always a SQLite file.
"""

from datetime import datetime

from msgspec import Struct

FORMAT = 1
MANIFEST = "backup.json"
DATA = "data/"
# Names within a data folder.
RESTORED_EXERCISES = "restored-exercises"
REPLACED_PREFIX = "replaced-"
SCRATCH_PREFIX = ".backup-"


class Manifest(Struct, frozen=True):
    format: int
    created_at: datetime
    files: list[str]  # under `data/`
    exercise_folders: list[str]  # among those, in the order in which they are served
