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

_POLL_SECONDS, _NOTICE_SECONDS = 0.5, 3.0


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
    except (Exception, CancelledError):
        if not (fault := monitor.fault or _scheduler_fault(client)):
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


class _Monitor(Thread):
    """A thread that closes the client once its tasks could never finish, which ends every wait."""

    def __init__(self, client: "Client") -> None:
        super().__init__(daemon=True)
        self._client, self.done = client, Event()
        self.fault: str | None = None

    def run(self) -> None:
        had_workers, told = monotonic(), False
        while not self.fault and not self.done.wait(_POLL_SECONDS):
            self.fault = _scheduler_fault(self._client)
            with suppress(Exception):  # The next round sees a lost connection.
                if not self.fault and self._client.nthreads(callback_timeout=2):
                    had_workers, told = monotonic(), False
            if monotonic() - had_workers > WORKERLESS_SECONDS:
                self.fault = (
                    self.fault or f"the cluster has had no workers for {WORKERLESS_SECONDS:g} s"
                )
            elif monotonic() - had_workers > _NOTICE_SECONDS and not (told or self.fault):
                warn("the cluster has no workers; waiting for one")
                told = True
        if self.fault:
            with suppress(Exception):
                self._client.close(timeout=2)
