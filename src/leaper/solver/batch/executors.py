"""Work on an executor: a stream in chunks, answered in order, or one search in subtrees."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, starmap
from time import perf_counter
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from leaper.errors import InputError, quote
from leaper.families import Family
from leaper.runtime.limits import Limits
from leaper.solver.cluster import Report, spread_idastar
from leaper.solver.options import Choice
from leaper.solver.session import Session
from leaper.spaces.subtrees import Subtrees

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Answer = TypeVar("Answer")

WINDOW = 256
"""The most chunks in flight. An executor does not tell its size, so this suits a cluster."""

_CHUNK_SECONDS = 0.1
_BATCHES_REMEMBERED = 4
_worker = threading.local()


@dataclass(frozen=True)
class _Chunk(Generic[Item, Answer]):
    """One task. It is a single opaque object because Dask looks inside lists and tuples."""

    batch: bytes
    options: dict[str, Any]
    work: Callable[[Session, Sequence[Item]], Iterable[Answer]]
    items: Sequence[Item] = ()

    def __dask_tokenize__(self) -> bytes:
        return os.urandom(16)  # Otherwise Dask names a task by hashing all of its contents.


def spread(
    executor: "Executor",
    work: Callable[[Session, Sequence[Item]], Iterable[Answer]],
    items: Iterable[Item],
    options: dict[str, Any],
    *,
    most: int,
) -> Iterator[Answer]:
    """The answers of `work`, in order, on chunks of at most `most` items.

    Closing the iterator cancels the chunks that have not started.
    """
    return _stream(executor, _blank(executor, options, work), iter(items), most)


def share_idastar(executor: "Executor", task: Family, choice: Choice, limits: Limits) -> None:
    """Have the task's IDA* search run on `executor`. A job has one thread by default."""
    if choice.algorithm not in ("auto", "idastar"):
        raise InputError(f"{choice.algorithm} cannot be shared out; idastar and auto can")
    options = {
        "algorithm": "idastar",
        "tier": "compiled",
        "heuristic": choice.heuristic,
        "workers": limits.workers or 1,
    }
    blank = _blank(executor, options | {"memory_limit": limits.memory_limit}, _search_subtrees)

    def submit(subtrees: Subtrees, nodes: int, seconds: float) -> "Future[Report]":
        return executor.submit(
            _run_one, replace(blank, items=[(task.problem, subtrees, nodes, seconds)])
        )

    assert task.handover
    task.handover.elsewhere = partial(spread_idastar, submit)


def _search_subtrees(session: Session, jobs: Sequence[Any]) -> Iterator[Report]:
    for result, left in starmap(session.search_subtrees, jobs):
        counts = result.expanded, result.generated, result.peak_stored, result.seconds
        yield Report(list(result.path or ()) or None, left, result.reason, *counts)


def _blank(
    executor: "Executor",
    options: dict[str, Any],
    work: Callable[[Session, Sequence[Item]], Iterable[Answer]],
) -> _Chunk[Item, Answer]:
    if not hasattr(executor, "submit"):
        raise InputError(f"executor is {quote(executor)}, expected a concurrent.futures.Executor")
    return _Chunk(os.urandom(16), options | {"progress": None}, work)


def _stream(
    executor: "Executor", blank: _Chunk[Item, Answer], items: Iterator[Item], most: int
) -> Iterator[Answer]:
    window: deque[tuple[list[Item], Future[tuple[list[Answer], float]]]] = deque()

    def submit(part: list[Item]) -> "tuple[list[Item], Future[tuple[list[Answer], float]]]":
        return part, executor.submit(_run, replace(blank, items=part))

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


def _run(chunk: _Chunk[Item, Answer]) -> tuple[list[Answer], float]:
    started = perf_counter()
    answers = list(chunk.work(_session(chunk), chunk.items))
    return answers, perf_counter() - started


def _run_one(chunk: _Chunk[Item, Answer]) -> Answer:
    return _run(chunk)[0][0]


def _session(chunk: _Chunk[Any, Any]) -> Session:
    """This thread's session for the chunk's batch, so that the time it spends adds up.

    When that time pays for a table, the cache's lock lets one session on the machine build it.
    """
    sessions: dict[bytes, Session] = vars(_worker).setdefault("sessions", {})
    if chunk.batch not in sessions:
        if len(sessions) == _BATCHES_REMEMBERED:
            del sessions[next(iter(sessions))]
        sessions[chunk.batch] = Session(**chunk.options)
    return sessions[chunk.batch]
