"""The folder in which one search keeps its files.

It is a subfolder of the user's, with a random name, so that runs can share the user's folder. It
is locked while its search runs. Only files whose names Leaper could have given are ever deleted.

On a network file system a lock may hold on one host only, so that a live folder looks abandoned
from the others. A temporary folder therefore has its host in its name, and no other removes it.
"""

import os
import re
import shutil
import socket
from collections.abc import Iterable
from contextlib import suppress
from errno import EDQUOT, EFBIG, ENOSPC
from secrets import token_hex
from typing import NamedTuple

from filelock import FileLock, Timeout

from leaper.errors import InputError
from leaper.jit.bits import Array
from leaper.layers import files
from leaper.layers.files import KeyFile
from leaper.layers.keys import Part

_SAVED = re.compile(r"leaper-saved-[0-9a-f]{16}")
_FILE = re.compile(r"[0-9a-f]{16}\.keys(\.part)?")
_LOCK = "lock"
_SHORTEST_BLOCK = 256


class DiskFull(Exception):
    """The disk is full, or the files have met their limit."""


class Destination(NamedTuple):
    """Where a job writes: a folder, the bytes that it may add, and the keys in a block.

    With `sync`, a file is on the disk itself before it gets its name. With `light`, it is
    compressed less, and sooner. A job that makes runs puts up to `longest_run` keys in each.
    """

    folder: str
    room: float
    block: int = files.LONGEST_BLOCK
    sync: bool = False
    light: bool = False
    longest_run: int = 0

    def write(self, keys: Array) -> KeyFile:
        """A new file with these sorted keys. A job that is run twice writes under two names."""
        path = os.path.join(self.folder, f"{token_hex(8)}.keys")
        try:
            return files.write(path, keys, self.block, self.room, sync=self.sync, light=self.light)
        except OSError as error:
            raise _failure(error, self.folder) from None


class Folder:
    """A locked subfolder of `parent`. `used` is the bytes in its files, and `limit` caps that.

    Without a limit, it leaves a tenth of the volume free. A `saved` one belongs to a checkpoint,
    which may know its `name` already. Any other, if its run is killed, is removed by the next run
    on this host.
    """

    def __init__(self, parent: str, limit: int | None, saved: bool, name: str = "") -> None:
        if not _SAVED.fullmatch(name):
            name = ("leaper-saved-" if saved else _temporary_prefix()) + token_hex(8)
        self.name = name
        self.saved = saved
        self._limit = limit
        self.path = os.path.join(os.path.abspath(parent), name)
        self.used = 0
        self._lock = _lock(self.path)
        try:
            os.makedirs(self.path, exist_ok=True)
            self._lock.acquire()
            _remove_abandoned(parent)
        except Timeout:
            raise InputError(
                f"disk: {self.path}: another run with this checkpoint is using it; "
                f"if none is, delete {os.path.join(self.path, _LOCK)}"
            ) from None
        except OSError as error:
            raise _failure(error, parent) from None

    @property
    def room(self) -> int:
        """The bytes that may still be written."""
        if self._limit is not None:
            return self._limit - self.used
        try:
            volume = shutil.disk_usage(self.path)
        except OSError as error:
            raise _failure(error, self.path) from None
        return volume.free - volume.total // 10

    def for_layer(self) -> Destination:
        """Where the next job is to write part of a layer, which a checkpoint may come to name."""
        return Destination(self.path, self.room, sync=self.saved)

    def for_runs(self, keys: int, key_size: int, jobs: int, longest: int) -> Destination:
        """Where the next of some jobs is to write its runs. They have about `keys` in all."""
        # Each of about as many merges reads a block too many from each run.
        block = max(_SHORTEST_BLOCK, keys // (4 * jobs**2))
        room = self.room
        light = room > 4 * keys * key_size
        return Destination(self.path, room, block, light=light, longest_run=longest)

    def add(self, written: Iterable[Part]) -> None:
        """Count new files. Jobs that ran side by side may together have passed the limit."""
        self.used += sum(file.size for file in written if isinstance(file, KeyFile))
        if self.room < 0:
            raise DiskFull

    def keep_only(self, entries: dict[str, int]) -> None:
        """Delete every file but these, which are given as names with their sizes."""
        _delete_files(self.path, but=entries)
        self.used = sum(entries.values())

    def close(self) -> None:
        """Unlock the folder, and remove it if it holds no files of the search."""
        self._lock.release()
        if not self.used:
            _remove(self.path)


def require_visible(folder: str) -> None:
    """Refuse to work on a machine that does not have a search's folder."""
    if not os.path.exists(os.path.join(folder, _LOCK)):
        raise InputError(
            f"disk: a worker on {socket.gethostname()} cannot see {folder}; every worker needs"
            " the folder at that same path, and it must stay there until the run ends"
        )


def _lock(folder: str) -> FileLock:
    return FileLock(os.path.join(folder, _LOCK), timeout=0, thread_local=False)


def _temporary_prefix() -> str:
    host = re.sub(r"[^A-Za-z0-9.-]", "_", socket.gethostname())
    return f"leaper-temporary-{host}-"


def _remove_abandoned(parent: str) -> None:
    """Remove this host's temporary folders that have files, and whose lock nobody has."""
    own = re.compile(re.escape(_temporary_prefix()) + "[0-9a-f]{16}")
    for name in os.listdir(parent):
        path = os.path.join(parent, name)
        if own.fullmatch(name):
            with suppress(OSError):  # The lock's `Timeout` is one.
                if not os.path.islink(path) and any(map(_FILE.fullmatch, os.listdir(path))):
                    with _lock(path):
                        _delete_files(path)
                    _remove(path)


def _delete_files(folder: str, but: Iterable[str] = ()) -> None:
    with suppress(OSError):
        for name in filter(_FILE.fullmatch, set(os.listdir(folder)).difference(but)):
            with suppress(OSError):
                os.remove(os.path.join(folder, name))


def _remove(folder: str) -> None:
    with suppress(OSError):
        os.remove(os.path.join(folder, _LOCK))
    with suppress(OSError):  # Someone else's file keeps the folder.
        os.rmdir(folder)


def _failure(error: OSError, folder: str) -> Exception:
    if error.errno in (ENOSPC, EDQUOT, EFBIG):
        return DiskFull()
    return InputError(f"disk: cannot write in {folder}: {error.strerror}")
