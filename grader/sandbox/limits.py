"""What a submission may use."""

from typing import NamedTuple

MAX_SOURCE_BYTES = 512 * 1024
MAX_SOURCES = 50
MAX_OUTPUT_CHARS = 4000  # per call; the rest is dropped and costs no marks
MAX_REPLY_BYTES = 1024 * 1024  # for all the replies to one batch of calls
MAX_REPLY_CONTAINERS = 30_000
MAX_REPLY_DEPTH = 100
# Keys chosen to collide make a dict quadratic to build.
MAX_DICT_ENTRIES = 1000
# Running and sleeping together may last this many times the CPU limit.
WALL_FACTOR = 2


class Limits(NamedTuple):
    cpu_seconds: float = 1.0  # to load the source, and again for each batch of calls
    memory_mb: int = 256  # on top of Python and the preloaded libraries
