"""The cores and memory that this process may use. In a container they are its quota."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from math import ceil
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

MEMBERSHIP, CGROUPS = "/proc/self/cgroup", "/sys/fs/cgroup"

# For cgroup v2 and v1: the limit, the use, and the parts of the use that are only cached files.
_MEMORY_FILES = (
    ("memory.max", "memory.current", ("active_file", "inactive_file")),
    (
        "memory.limit_in_bytes",
        "memory.usage_in_bytes",
        ("total_active_file", "total_inactive_file"),
    ),
)
_CPU_FILES = (("cpu.max",), ("cpu.cfs_quota_us", "cpu.cfs_period_us"))


def available_cores() -> int:
    """How many threads can run at once."""
    affinity = getattr(os, "sched_getaffinity", None)
    return min([len(affinity(0)) if affinity else os.cpu_count() or 1, *_cpu_quotas(CGROUPS)])


def available_memory() -> int:
    """The bytes that can still be taken."""
    import psutil

    return max(0, min([psutil.virtual_memory().available, *_memory_quotas(), *_dask_quota()]))


def resident_memory() -> int:
    """The bytes that this process holds."""
    import psutil

    return psutil.Process().memory_info().rss


@cache
def _cpu_quotas(root: str) -> list[int]:
    quotas = []
    for group in _groups(root, "cpu"):
        for names in _CPU_FILES:
            with suppress(OSError, ValueError):  # No such file, or "max".
                quota, period = (int(w) for name in names for w in _words(group / name))
                quotas += [ceil(quota / period)] if quota > 0 else []
    return quotas


def _memory_quotas() -> Iterator[int]:
    for group in _groups(CGROUPS, "memory"):
        for limit, usage, reclaimable in _MEMORY_FILES:
            with suppress(OSError, ValueError):
                left = int(*_words(group / limit))
                yield left  # It holds even where the use cannot be read.
                left -= int(*_words(group / usage))
                stats = _words(group / "memory.stat") if (group / "memory.stat").exists() else []
                sizes = dict(zip(stats[::2], stats[1::2], strict=True))
                yield left + sum(int(sizes.get(name, 0)) for name in reclaimable)


def _dask_quota() -> Iterator[int]:
    """In a task on a Dask worker: its thread's share of what the worker's own limit leaves."""
    if distributed := sys.modules.get("distributed"):
        with suppress(ValueError):  # This is no worker.
            worker = distributed.get_worker()
            if limit := worker.memory_manager.memory_limit:
                yield (limit - resident_memory()) // worker.state.nthreads


def _groups(root: str, controller: str) -> Iterator["Path"]:
    """The folders of this process's control group and of all above it, since each can limit it."""
    from pathlib import Path  # Slow to load, and a short run never asks.

    with suppress(OSError):
        for line in Path(MEMBERSHIP).read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                mount, group = Path(root, controllers and controller), Path(path.lstrip("/"))
                yield from (mount / each for each in (group, *group.parents))


def _words(path: "Path") -> list[str]:
    return path.read_text().split()
