"""`--scheduler`: a Dask cluster as an executor."""

import logging
import sys
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from threading import Event, Thread
from time import monotonic
from typing import TYPE_CHECKING

from leaper.cli import user_code
from leaper.cli.exits import ClusterLost, warn
from leaper.errors import InputError, quote
from leaper.runtime.activity import doing

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from distributed import Client

WORKERLESS_SECONDS = 20.0
"""How long a cluster may have no workers. They may be starting, or being replaced."""

_POLL_SECONDS = 0.5
_NOTICE_SECONDS = 3.0


@contextmanager
def connected(address: str) -> Iterator["Executor"]:
    """The executor of the cluster whose scheduler listens at `address`."""
    client = _client(address)
    from distributed import KilledWorker

    monitor = _Monitor(client)
    monitor.start()
    try:
        yield client.get_executor()
    except KilledWorker:
        cause = (
            "a task killed every worker that took it; if they ran out of memory, set --memory-limit"
        )
        raise ClusterLost(f"--scheduler: {cause}") from None
    except (Exception, CancelledError) as error:
        if not (fault := monitor.fault or _scheduler_fault(client) or _missing_module(error)):
            raise
        raise ClusterLost(f"--scheduler: {fault}") from None
    finally:
        monitor.done.set()
        with suppress(Exception):
            client.close(timeout=2)


def _client(address: str) -> "Client":
    if not address.strip():
        raise InputError("--scheduler is empty, expected an address such as tcp://HOST:8786")
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs Dask: install Leaper with its cluster extra") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL + 1)  # It logs whole tracebacks.
    # The workers do not have the user's file. Dask sends by value what it cannot find by name.
    for module in user_code.loaded():
        del sys.modules[module.__name__]
    try:
        with doing("connecting to the scheduler"):
            return distributed.Client(address)
    except (OSError, ValueError) as error:
        raise InputError(f"--scheduler: cannot use {quote(address)}: {error}") from None


def _scheduler_fault(client: "Client") -> str | None:
    return None if client.status == "running" else "the connection to the scheduler was lost"


def _missing_module(error: BaseException) -> str | None:
    """The fault, if this is the error that Dask raises when its scheduler cannot unpack a task."""
    if isinstance(error, RuntimeError) and "deserialization of the task graph" in str(error):
        cause = f" ({error.__cause__})" if error.__cause__ else ""
        remedy = "install this version of Leaper there, and the modules that your code imports"
        return f"the scheduler cannot load a task{cause}; {remedy}"
    return None


def _has_workers(client: "Client") -> bool:
    """Whether tasks can finish. A worker that has paused at its memory limit starts none.

    It does finish those that it has begun, and Dask may leave others waiting for it for ever.
    """
    assert client.scheduler
    workers = client.sync(client.scheduler.identity, callback_timeout=2)["workers"].values()
    tasks = [worker["metrics"].get("task_counts", {}) for worker in workers]
    paused = [
        counts
        for worker, counts in zip(workers, tasks, strict=True)
        if worker.get("status") == "paused"
    ]
    if any(counts.get("executing") for counts in tasks):
        return True
    stranded = any(counts.get("ready") or counts.get("waiting") for counts in paused)
    return len(paused) < len(workers) and not stranded


class _Monitor(Thread):
    """A thread that closes the client once its tasks could never finish, which ends every wait."""

    def __init__(self, client: "Client") -> None:
        super().__init__(daemon=True)
        self._client = client
        self.done = Event()
        self.fault: str | None = None

    def run(self) -> None:
        had_workers = monotonic()
        told = False
        while not self.fault and not self.done.wait(_POLL_SECONDS):
            self.fault = _scheduler_fault(self._client)
            with suppress(Exception):  # The next round sees a lost connection.
                if not self.fault and _has_workers(self._client):
                    had_workers = monotonic()
                    told = False
            if monotonic() - had_workers > WORKERLESS_SECONDS:
                self.fault = (
                    self.fault
                    or f"the cluster has had no workers for {WORKERLESS_SECONDS:g} s, or its tasks "
                    "wait for one that has paused at its memory limit; add workers or memory"
                )
            elif monotonic() - had_workers > _NOTICE_SECONDS and not (told or self.fault):
                warn("the cluster has no workers, or one has paused at its memory limit; waiting")
                told = True
        if self.fault:
            with suppress(Exception):
                self._client.close(timeout=2)
