"""List the files of a folder or a zip without reading them, and read one within a limit."""

import io
import os
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import IO, NamedTuple

from grader.intake import limits
from grader.intake.errors import Unreadable
from grader.sandbox.replies import printable

_CLUTTER = {
    *("__macosx", "__pycache__", "node_modules", "site-packages", "venv"),
    *("desktop.ini", "thumbs.db"),
}
_UTF8_NAMES, _ENCRYPTED = 0x800, 0x1
_ZIP_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, struct.error),
    *(EOFError, NotImplementedError, OSError, OverflowError, ValueError),
)


class Entry(NamedTuple):
    """One file. An entry of a folder or of a zip on disk can be pickled."""

    parts: tuple[str, ...]  # its path, from whatever holds it
    source: str  # the path that the user is shown
    fetch: Callable[[int], bytes]  # at most so many of its bytes

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def is_clutter(self) -> bool:
        """Left by an editor, a tool or the operating system."""
        return any(map(_is_clutter, self.parts)) or "-checkpoint.ipynb" in self.name

    def read(self, most_bytes: int = limits.MAX_UPLOAD_BYTES) -> bytes:
        data = self.fetch(most_bytes + 1)
        if len(data) > most_bytes:
            raise Unreadable(f"{self.name} is larger than the limit of {most_bytes >> 20} MB.")
        return data


def split_path(name: str) -> tuple[str, ...]:
    """The result is only ever shown or used as a key, never opened."""
    parts = printable(name).replace("\n", " ").replace("\\", "/").split("/")
    return tuple(part for part in parts if part not in ("", ".", "..")) or ("unnamed",)


def file_entry(path: Path) -> Entry:
    return Entry(split_path(path.name), printable(str(path)), partial(_fetch_file, path))


def folder_entries(folder: Path, above: tuple[str, ...] = ()) -> Iterator[Entry]:
    """A folder of clutter is one entry. So is a link, which could lead to anyone's files."""
    try:
        with os.scandir(folder) as listing:
            children = sorted(listing, key=lambda child: child.name)
    except OSError as error:
        reason = f"The folder cannot be opened: {error.strerror}."
        yield Entry((*above, "*.py"), printable(str(folder)), partial(_refuse, reason))
        return
    for child in children:
        entry = file_entry(folder / child.name)
        parts = above + entry.parts
        if child.is_file(follow_symlinks=False) or _is_clutter(child.name):
            yield entry._replace(parts=parts)
        elif child.is_dir(follow_symlinks=False) and len(parts) < limits.MAX_PATH_DEPTH:
            yield from folder_entries(folder / child.name, parts)
        else:
            reason = f"{entry.name} is a link or a special file, which is not followed."
            yield Entry(parts, entry.source, partial(_refuse, reason))


def archive_entries(path: Path) -> list[Entry]:
    """The files of a zip on disk."""
    with _zip_errors(path.name):
        status = path.stat()
        key = (path.absolute(), status.st_size, status.st_mtime_ns)
        return _entries(_archive(*key), printable(str(path)), partial(_fetch_archived, key))


def zip_entries(name: str, data: bytes) -> list[Entry]:
    """The files of a student's own zip."""
    if data.count(b"PK\x01\x02") > limits.MAX_OWN_ZIP_ENTRIES:
        raise Unreadable(
            f"{name} holds more than {limits.MAX_OWN_ZIP_ENTRIES:,} files. Zip your code alone."
        )
    with _zip_errors(name):
        archive = zipfile.ZipFile(io.BytesIO(data))
        return _entries(archive, name, partial(_fetch_member, archive))


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER


def _entries(
    archive: zipfile.ZipFile, source: str, fetch: Callable[[zipfile.ZipInfo, int], bytes]
) -> list[Entry]:
    entries = []
    for info in archive.infolist():
        if info.filename.endswith(("/", "\\")):
            continue
        parts = _member_path(info)
        if len(parts) > limits.MAX_PATH_DEPTH:
            parts = (*parts[: limits.MAX_PATH_DEPTH - 1], parts[-1])
        entries.append(Entry(parts, "/".join((source, *parts)), partial(fetch, info)))
    return entries


def _member_path(info: zipfile.ZipInfo) -> tuple[str, ...]:
    name = info.filename
    if not info.flag_bits & _UTF8_NAMES:
        with suppress(UnicodeError):  # macOS and Canvas write UTF-8 without saying so
            name = name.encode("cp437").decode()
    return split_path(name)


@contextmanager
def _zip_errors(name: str) -> Iterator[None]:
    try:
        yield
    except _ZIP_ERRORS as error:
        raise Unreadable(
            f"{name} cannot be unpacked: the zip is cut short or damaged. Zip the files again."
        ) from error


def _refuse(reason: str, _: int) -> bytes:
    raise Unreadable(reason)


def _fetch_file(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise Unreadable(f"{printable(path.name)} cannot be opened: {error.strerror}.") from error


def _fetch_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo, size: int) -> bytes:
    name = _member_path(info)[-1]
    if info.flag_bits & _ENCRYPTED:
        raise Unreadable(f"{name} is locked with a password. Zip the files again without one.")
    # Python unpacks the other methods with no bound on the result's size.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable(f"{name} is compressed in an unusual way. Use the standard zip method.")
    with _zip_errors(name), archive.open(info) as file:
        return file.read(size)


def _fetch_archived(key: tuple[Path, int, int], info: zipfile.ZipInfo, size: int) -> bytes:
    with _zip_errors(key[0].name):
        return _fetch_member(_archive(*key), info, size)


@lru_cache(maxsize=16)
def _archive(path: Path, size: int, _modified: int) -> zipfile.ZipFile:
    """Forked workers inherit this cache, so each zip's directory is parsed once."""
    file = _Unshared(path, size)
    archive = zipfile.ZipFile(file)
    file.most_bytes = size
    return archive


class _Unshared(io.RawIOBase, IO[bytes]):
    """A file that holds no descriptor between reads, so that forks share no offset."""

    def __init__(self, path: Path, size: int) -> None:
        self._path, self._size, self._position = path, size, 0
        self.most_bytes = limits.MAX_ZIP_DIRECTORY_BYTES

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        position = offset + (0, self._position, self._size)[whence]
        if position < 0:
            raise OSError("seek before the start of the file")
        self._position = position
        return position

    def read(self, size: int = -1) -> bytes:
        left = max(self._size - self._position, 0)
        size = left if size < 0 else min(size, left)
        if size > self.most_bytes:
            raise Unreadable(f"{self._path.name} lists too many files. Download it in parts.")
        with self._path.open("rb", buffering=0) as file:
            data = os.pread(file.fileno(), size, self._position)
        self._position += len(data)
        return data
