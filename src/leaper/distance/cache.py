"""The folder of stored tables. It saves time, and no fault in it can change an answer."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from leaper.distance import Damaged, storage
from leaper.distance.storage import Stored
from leaper.errors import InputError
from leaper.runtime import activity
from leaper.runtime.budget import Budget
from leaper.runtime.context import Steps
from leaper.runtime.limits import parse_size

_OURS = r"(table|patterns)-[0-9a-f]{24}\.leaper(\.part|\.lock)?"


class Entry(NamedTuple):
    """A stored table."""

    path: Path
    size: int
    description: str


class Key(NamedTuple):
    """A table's `kind`, and the `facts` that decide its content."""

    kind: str
    facts: object

    @property
    def name(self) -> str:
        """The file's name."""
        import hashlib

        return f"{self.kind}-{hashlib.sha256(repr(self.facts).encode()).hexdigest()[:24]}.leaper"


def folder() -> Path:
    """`LEAPER_CACHE`, or else the user's cache folder."""
    if chosen := os.environ.get("LEAPER_CACHE"):
        return Path(chosen).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("leaper")


def size_limit() -> int:
    """The bytes that the tables may take together: `LEAPER_CACHE_LIMIT`, or else 8 GB."""
    return parse_size(os.environ.get("LEAPER_CACHE_LIMIT") or "8G", "LEAPER_CACHE_LIMIT")


def find(key: Key) -> Stored | None:
    """The stored table, with its data not yet checked."""
    with suppress(Damaged, OSError):
        if any(folder().glob(f"{key.kind}-*.leaper")):
            stored = storage.read(folder() / key.name)
            if stored.header.get("name") == key.name:
                with suppress(OSError):
                    os.utime(folder() / key.name)  # It is now the most recently used.
                return stored
    return None


def load(key: Key, tick: Callable[[], None] = lambda: None) -> Stored | None:
    """The stored table, if it is there and whole."""
    with suppress(Damaged):
        if stored := find(key):
            stored.verify(tick)
            return stored
    return None


def obtain(key: Key, build: Callable[[], Steps[Stored]], budget: Budget) -> Steps[Stored]:
    """The stored table, or else a new one, which is stored if it can be."""
    if stored := load(key, budget.check):
        return stored
    path, limit = folder() / key.name, size_limit()
    with activity.doing(f"building the {key.kind}"), _locked(path, budget) as alone:
        if stored := load(key, budget.check):
            return stored
        stored = yield from build()
        stored.header["name"] = key.name
        if alone and len(stored.data) <= limit:
            _make_room(limit - len(stored.data))
            _store(path, stored, budget)
        return stored


def entries() -> list[Entry]:
    """The stored tables, and any that a killed process left unfinished."""
    found = []
    for path in _files():
        with suppress(FileNotFoundError):
            if path.suffix != ".lock":
                found.append(Entry(path, path.stat().st_size, _describe(path)))
    return found


def clear() -> list[Entry]:
    """Remove Leaper's own files and nothing else, and return the tables among them."""
    removed = entries()
    remove(_files())
    return removed


def remove(paths: Iterable[Path]) -> None:
    """Remove every file that can be removed, and then raise if any is left."""
    failures = []
    for path in paths:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:  # Windows keeps a file that any process has mapped.
            failures.append(f"{path}: {error.strerror}")
    if failures:
        others = f" (and {len(failures) - 1:,} more)" if failures[1:] else ""
        raise InputError(
            f"cannot remove {failures[0]}{others}; "
            "end any program that is using Leaper, or check the folder's permissions"
        )


def _files() -> list[Path]:
    paths = folder().glob("*.leaper*")
    return sorted(path for path in paths if re.fullmatch(_OURS, path.name) and path.is_file())


def _describe(path: Path) -> str:
    try:
        return "unfinished" if path.suffix == ".part" else str(storage.read(path).header["about"])
    except Damaged:
        return "damaged or outdated; it is rebuilt when needed"


@contextmanager
def _locked(path: Path, budget: Budget) -> Iterator[bool]:
    """Wait for any other builder of this table. Gives false if the folder is not writable."""
    with budget.paused():
        from filelock import FileLock, Timeout
    lock = FileLock(f"{path}.lock")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        while not lock.is_locked:
            with suppress(Timeout):
                lock.acquire(timeout=0.1)
            budget.check()
    try:
        yield lock.is_locked
    finally:
        lock.release()


def _make_room(most: int) -> None:
    """Remove the tables used longest ago, until the rest take at most `most` bytes."""
    statuses = {}
    for path in _files():
        with suppress(OSError):
            statuses[path] = path.stat()
    total = sum(status.st_size for status in statuses.values())
    for path in sorted(statuses, key=lambda path: statuses[path].st_mtime_ns):
        if total > most and path.suffix != ".lock":
            with suppress(OSError):
                path.unlink()
                total -= statuses[path].st_size


def _store(path: Path, stored: Stored, budget: Budget) -> None:
    part = Path(f"{path}.part")
    with suppress(OSError):  # The table in memory still answers.
        try:
            with part.open("wb") as file:
                storage.write(file, stored, budget.out_of_time)  # Even a late table is kept.
            part.replace(path)
        finally:
            part.unlink(missing_ok=True)
