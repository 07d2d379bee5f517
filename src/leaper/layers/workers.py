"""Running jobs on this machine's threads, or on the user's executor."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import Generic, TypeVar

from leaper.layers.folder import require_visible
from leaper.runtime.context import Steps

T = TypeVar("T")

_MOST_SUBMITTED = 256
"""An executor does not tell its size, so it is given enough jobs at once for a cluster."""

_WAIT_SECONDS = 0.05


class Workers:
    """`cores` threads, and perhaps an executor for the jobs that work on files."""

    def __init__(self, cores: int, executor: Executor | None) -> None:
        self.cores = cores
        self.executor = executor
        self._threads = ThreadPoolExecutor(cores)

    def close(self) -> None:
        """End the threads, once their jobs have ended."""
        self._threads.shutdown(cancel_futures=True)

    def together(self, jobs: Sequence[Callable[[], T]]) -> list[T]:
        """The results of a few short jobs. This thread takes the first, which saves a switch."""
        others = [self._threads.submit(job) for job in jobs[1:]]
        return [jobs[0](), *(other.result() for other in others)]

    def in_background(
        self, jobs: Iterable[Callable[[], T]], folder: str, done: Callable[[int, T], None]
    ) -> Steps[list[T]]:
        """The results of long jobs that work in a folder, in order.

        `done` gets each one's number and result as soon as it ends.
        """
        executor = self.executor or self._threads
        most = _MOST_SUBMITTED if self.executor else self.cores + 1
        waiting = enumerate(jobs)
        running: dict[Future[T], int] = {}
        results: dict[int, T] = {}
        try:
            while True:
                for number, job in islice(waiting, most - len(running)):
                    running[executor.submit(_run, _Task(job, folder))] = number
                if not running:
                    return [results[number] for number in sorted(results)]
                yield None
                for future in wait(running, _WAIT_SECONDS, FIRST_COMPLETED).done:
                    number = running.pop(future)
                    results[number] = future.result()
                    done(number, results[number])
        finally:
            for future in running:
                future.cancel()


class _Task(Generic[T]):
    """A job as one opaque object, because Dask looks inside tuples and hashes what it finds."""

    def __init__(self, job: Callable[[], T], folder: str) -> None:
        self.job = job
        self.folder = folder

    def __dask_tokenize__(self) -> bytes:
        return os.urandom(16)


def _run(task: _Task[T]) -> T:
    require_visible(task.folder)
    return task.job()
