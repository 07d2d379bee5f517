"""A stream of problems on an executor, in chunks that are answered in order."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from leaper.solver.cluster.jobs import Answer, Item, Job, run_job

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

WINDOW = 256
"""The most chunks in flight. An executor does not tell its size, so this suits a cluster."""

_CHUNK_SECONDS = 0.1


def in_chunks(
    executor: "Executor", job: Job[Item, Answer], items: Iterator[Item], most: int
) -> Iterator[Answer]:
    """The job's answers for all the items, in order, from chunks of at most `most` items.

    Closing the iterator cancels the chunks that have not started.
    """
    window: deque[tuple[list[Item], Future[tuple[list[Answer], float]]]] = deque()

    def submit(part: list[Item]) -> "tuple[list[Item], Future[tuple[list[Answer], float]]]":
        return part, executor.submit(run_job, replace(job, items=part))

    def cancel_all() -> list[list[Item]]:
        parts = [part for part, _ in window]
        while window:
            window.pop()[1].cancel()
        return parts

    size, more = 1, True
    try:
        while more or window:
            if more and len(window) < WINDOW and not (window and window[0][1].done()):
                if part := list(islice(items, size)):
                    window.append(submit(part))
                more = len(part) == size
                continue
            part, future = window[0]
            if future.exception():
                # Alone, the items before the one at fault still get their answers, even if it
                # kills its worker.
                _, *later = cancel_all()
                for item in part:
                    yield from submit([item])[1].result()[0]
                window.extend(map(submit, later))
                continue
            answers, seconds = future.result()
            window.popleft()
            size = _next_size(len(part), seconds, most)
            yield from answers
    finally:
        cancel_all()


def _next_size(size: int, seconds: float, most: int) -> int:
    """A chunk long enough to hide the cost of sending it, and short enough to share out evenly."""
    fitting = int(size * _CHUNK_SECONDS / max(seconds, 1e-6))
    return max(1, min(fitting, 64 * size, most))
