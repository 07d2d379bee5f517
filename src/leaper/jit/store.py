"""Compiled code on disk. It saves time, and no fault in it can change an answer.

A file is named for all that decides its content, the source included, so installations can share
a folder. Machine code is loaded unchecked, so damage in it would be a crash. Each file therefore
opens with a checksum, and gets its name only once it is whole.

This module imports neither Numba nor NumPy.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from time import time

from leaper.jit import sources

MOST_FILES = 500
"""Beyond so many files in a folder, the oldest are removed."""

_OWN_FOLDER = sources.PACKAGE / "jit" / "__pycache__"
_CHECKSUM_BYTES = 32

_LONGEST_WAIT = 120
"""The seconds to wait for another process to compile something. It may have been suspended."""


def load(facts: object, modules: Iterable[str] = ()) -> bytes | None:
    """What was saved for these `facts`, if it is there and whole.

    It is lost when any of the `modules` changes, or anything that they import. With no `modules`,
    it is lost when any part of Leaper changes.
    """
    name = _name(facts, modules)
    for folder in folders():
        with suppress(OSError):
            content = (folder / name).read_bytes()
            code = content[_CHECKSUM_BYTES:]
            if content[:_CHECKSUM_BYTES] == _checksum(name, code):
                return code
    return None


def save(facts: object, code: bytes, modules: Iterable[str] = ()) -> None:
    """Keep the code for `load`, if there is anywhere to keep it."""
    name = _name(facts, modules)
    if folder := writable_folder():
        part = folder / f"{name}.{os.getpid()}.part"
        with suppress(OSError):
            if sources.are_unchanged():
                _prune(folder)
                part.write_bytes(_checksum(name, code) + code)
                part.replace(folder / name)
        _remove(part)


@contextmanager
def locked(facts: object, modules: Iterable[str] = ()) -> Iterator[None]:
    """Wait for any other process that is making this code, and then make the others wait."""
    from filelock import FileLock

    with ExitStack() as held:
        if folder := writable_folder():
            lock = FileLock(path := folder / f"{_name(facts, modules)}.lock", _LONGEST_WAIT)
            with suppress(OSError):  # A timeout is one.
                lock.acquire()
                held.callback(_remove, path)
                held.callback(lock.release)
        yield


def writable_folder() -> Path | None:
    """The first of the `folders` that can be made and written to."""
    for folder in folders():
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder
    return None


def folders() -> Iterator[Path]:
    """One in `NUMBA_CACHE_DIR`; or else the package's own, and then the user's cache folder."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen, "leaper")
        return
    yield _OWN_FOLDER
    from platformdirs import user_cache_path

    yield user_cache_path("leaper") / "compiled"


def files(folder: Path) -> dict[Path, os.stat_result]:
    """Leaper's compiled code in one of the `folders`, with any that a kill left unfinished."""
    paths = [*folder.glob("leaper-*.nbc"), *folder.glob("leaper-*.nbc.*")]
    found = {}
    for path in paths:
        with suppress(FileNotFoundError):
            found[path] = path.stat()
    return found


def _prune(folder: Path) -> None:
    """Remove the oldest files, abandoned ones, and those of an installation that this replaced."""
    installed = os.path.getmtime(__file__) if folder == _OWN_FOLDER else 0
    newest_first = sorted(files(folder).items(), key=lambda file: -file[1].st_mtime)
    for place, (path, status) in enumerate(newest_first, 1):
        abandoned = path.suffix != ".nbc" and time() - status.st_mtime > 3600
        if abandoned or status.st_mtime < installed or place >= MOST_FILES:
            _remove(path)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _name(facts: object, modules: Iterable[str]) -> str:
    return f"leaper-{sha256(repr((facts, sources.digest(modules))).encode()).hexdigest()[:40]}.nbc"


def _checksum(name: str, code: bytes) -> bytes:
    return sha256(name.encode() + code).digest()
