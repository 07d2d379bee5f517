"""The limits that a user sets on one piece of work."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypedDict

from leaper.errors import InputError, quote
from leaper.model.numbers import exact
from leaper.notation.reading import whole
from leaper.runtime.progress import Progress


class LimitOptions(TypedDict, total=False):
    """The keywords of `Limits`, which every verb takes."""

    max_cost: float | None
    max_nodes: int | None
    time_limit: float | None
    memory_limit: int | str | None
    workers: int | None
    progress: Callable[[Progress], object] | None


class DiskOptions(LimitOptions, total=False):
    """The keywords of `Limits` for the verbs that can keep their states on disk."""

    disk: str | os.PathLike[str] | None
    disk_limit: int | str | None


@dataclass(frozen=True, kw_only=True)
class Limits:
    """When to give up, how many cores to use, and whom to tell about progress."""

    max_cost: float | None = None
    max_nodes: int | None = None
    time_limit: float | None = None
    memory_limit: int | str | None = None
    workers: int | None = None
    progress: Callable[[Progress], object] | None = None
    disk: str | os.PathLike[str] | None = None
    disk_limit: int | str | None = None

    def __post_init__(self) -> None:
        for name in ("max_cost", "max_nodes", "time_limit"):
            vars(self)[name] = amount(name, getattr(self, name))
        if self.memory_limit is not None:
            parse_size(self.memory_limit)
        if self.disk_limit is not None:
            parse_size(self.disk_limit, "disk_limit")
            if self.disk is None:
                raise InputError("disk_limit needs disk, the folder whose files it limits")
        if self.disk is not None:
            _require_folder(self.disk)
        if self.workers is not None:
            whole("workers", self.workers, least=1)
        if self.progress is not None and not callable(self.progress):
            raise InputError(f"progress is {quote(self.progress)}, expected a function")


def _require_folder(path: object) -> None:
    """Make the folder for `disk` now, so that no search fills the memory before it fails."""
    if not isinstance(path, str | os.PathLike) or not os.fspath(path):
        raise InputError(f"disk is {quote(path)}, expected the name of a folder")
    try:
        os.makedirs(path, exist_ok=True)
        fault = None if os.access(path, os.W_OK) else "permission denied"
    except FileExistsError:
        fault = "found a file, expected a folder"
    except (OSError, ValueError) as error:
        fault = getattr(error, "strerror", str(error))
    if fault:
        raise InputError(f"disk: cannot write in {os.fspath(path)}: {fault}")


def amount(name: str, value: object) -> Any:
    """`None`, or a number that is at least 0 as one of Python's own, which cannot wrap."""
    number = exact(value)
    if value is not None and (number is None or not number >= 0):
        raise InputError(f"{name} is {quote(value)}, expected a number that is at least 0")
    return number


def parse_size(size: int | str, name: str = "memory_limit") -> int:
    """Bytes, from a number or from text such as `512M` or `2G`, in binary units."""
    if (number := exact(size)) is not None and 0 <= number < 2**63:
        return int(number)
    match = re.fullmatch(r"\s*([0-9]{1,18}(?:\.[0-9]+)?)\s*(?:([KMGT])I?)?B?\s*", str(size).upper())
    if not match:
        raise InputError(f"{name} is {quote(size)}, expected bytes or a size such as 2G")
    return int(float(match[1]) * 1024 ** " KMGT".index(match[2] or " "))
