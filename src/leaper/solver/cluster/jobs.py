"""One task for an executor, and the session that a worker keeps from one task to the next."""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from time import perf_counter
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from leaper.errors import InputError, quote

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from leaper.solver.session import Session

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_BATCHES_REMEMBERED = 4
_worker = threading.local()


@dataclass(frozen=True)
class Job(Generic[Item, Answer]):
    """`work` on some `items`, in a session from `new_session`. Copies of a job share a `batch`.

    It is a single opaque object, because Dask looks inside lists and tuples.
    """

    new_session: Callable[[], "Session"]
    work: Callable[["Session", Sequence[Item]], Iterable[Answer]]
    items: Sequence[Item] = ()
    batch: bytes = field(default_factory=lambda: os.urandom(16))

    def __dask_tokenize__(self) -> bytes:
        return os.urandom(16)  # Otherwise Dask names a task by hashing all of its contents.


def run_job(job: Job[Item, Answer]) -> tuple[list[Answer], float]:
    """A job's answers, and the seconds that they took."""
    started = perf_counter()
    answers = list(job.work(_session(job), job.items))
    return answers, perf_counter() - started


def as_executor(given: Any) -> "Executor":
    """The `concurrent.futures.Executor` that a user passed, or that of a Dask `Client`."""
    executor: Executor = given.get_executor() if hasattr(given, "get_executor") else given
    if not hasattr(executor, "submit"):
        raise InputError(f"executor is {quote(given)}, expected a concurrent.futures.Executor")
    dask = sys.modules.get("distributed.cfexecutor")
    if dask and isinstance(executor, dask.ClientExecutor):
        from leaper.solver.cluster.dask import DaskExecutor

        return DaskExecutor(executor)
    return executor


def _session(job: Job[Item, Answer]) -> "Session":
    """This thread's session for the job's batch, so that the time it spends adds up.

    When that time pays for a table, the cache's lock lets one session on the machine build it.
    """
    sessions: dict[bytes, Session] = vars(_worker).setdefault("sessions", {})
    if job.batch not in sessions:
        if len(sessions) == _BATCHES_REMEMBERED:
            del sessions[next(iter(sessions))]
        sessions[job.batch] = job.new_session()
    return sessions[job.batch]
