"""The jobs of a layered search. They are the same on a thread and on another machine.

One kind turns a slice of a layer into sorted runs. Another merges what the runs have in one range
of keys. Each reads only what never changes, and returns arrays or, if it is given a destination,
new files. So a job that is lost can simply be run again.
"""

import os
import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from time import monotonic
from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array
from leaper.jit.interface import TooManySuccessors
from leaper.layers import bloom, step
from leaper.layers.folder import Destination
from leaper.layers.keys import (
    KeyRange,
    Part,
    as_words,
    batches,
    common,
    without,
)
from leaper.layers.problem import BidirectionalProblem, Step
from leaper.layers.step import ChildBounds, Children, step_for
from leaper.runtime import machine
from leaper.runtime.clock import Clock
from leaper.runtime.memory import Memory

MakeProblem = Callable[[], BidirectionalProblem]

KeyFunction = Callable[["ThreadProblem", Array], Array]
"""Gives keys for a batch of sorted keys: their images, say, or those that pass a test."""

BATCH_WORDS = 2**19
"""The most words of children that one call of the step may make."""

FILTER_IDLE_SECONDS = 2.0
"""The least time for which a worker keeps a Bloom filter that no job is using."""

_building = threading.Lock()
_keeping = threading.Lock()
_latest: dict[type, dict[bytes, "_OncePerProcess"]] = {}


class _OncePerProcess:
    """Something that is slow to build. It is pickled as its arguments, and built once a process."""

    def __init__(self, *arguments: Any) -> None:
        self._token, self._arguments = os.urandom(16), arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return _received, (type(self), self._token, *self._arguments)


def _received(kind: type[_OncePerProcess], token: bytes, *arguments: Any) -> _OncePerProcess:
    """The copy for this process. Two of a kind are kept, for searches that share a cluster."""
    with _keeping:
        latest = _latest.get(kind, {})
        copy = latest.pop(token, None) or kind(*arguments)
        copy._token = token
        _latest[kind] = dict([*latest.items()][-1:]) | {token: copy}
    return copy


class ThreadProblem(_OncePerProcess):
    """The problem and its working arrays, for each thread. `cancelled` ends its jobs early.

    A user's compiled functions cannot be pickled, and note their faults in the problem. So for
    those there is a function, which makes a problem for each thread.
    """

    def __init__(self, problem: BidirectionalProblem | MakeProblem, batch_words: int) -> None:
        super().__init__(problem, batch_words)
        self._source, self._thread = problem, threading.local()
        self._batch_words, self.cancelled = batch_words, False
        self._keeper: threading.Timer | None = None

    @property
    def problem(self) -> BidirectionalProblem:
        """This thread's problem."""
        if not hasattr(self._thread, "problem"):
            with _building:
                self._use(self._source() if callable(self._source) else self._source)
        problem: BidirectionalProblem = self._thread.problem
        return problem

    @property
    def buffers(self) -> Step:
        """This thread's working arrays."""
        buffers: Step = self.problem and self._thread.buffers
        return buffers

    @property
    def batch_size(self) -> int:
        """How many states to expand in one call."""
        problem = self.problem
        return max(1, self._batch_words // (problem.width * (problem.space.fanout + 1)))

    def children(
        self, parents: Array, bounds: ChildBounds, filter_words: Array = bloom.NO_FILTER
    ) -> Children:
        """What the step makes of these states."""
        while True:
            problem = self.problem
            children = step.expand(problem, parents, bounds, filter_words, self.buffers)
            try:
                problem.space.check()
                return children
            except TooManySuccessors:
                self._use(problem._replace(space=problem.space.roomier(Memory(None, Clock()))))

    def batches(self, parts: Sequence[Part]) -> Iterator[Array]:
        """The keys, in arrays of a size to expand."""
        for keys in batches(parts, self.batch_size):
            if self.cancelled:
                raise CancelledError
            yield keys

    def keep(self, words: Array | None, seconds: float = 0) -> None:
        """Keep a filter alive for the next job, for a while, in place of the one kept before."""
        with _keeping:
            if self._keeper:
                self._keeper.cancel()
                self._keeper.join()
            self._keeper = None
            if words is not None:
                self._keeper = threading.Timer(seconds, list.clear, [[words]])
                self._keeper.daemon = True
                self._keeper.start()

    def _use(self, problem: BidirectionalProblem) -> None:
        self._thread.problem, self._thread.buffers = problem, step_for(problem)


class BloomFilter(_OncePerProcess):
    """A Bloom filter that holds every state of some classes, and has room for `size` states.

    A worker builds its own, within its own memory. Nothing tells a worker that a run has ended,
    so it frees the filter once that has lain idle for ten times as long as it took to build.
    """

    def __init__(self, classes: Sequence[Part], size: int) -> None:
        super().__init__(classes, size)
        self._words: Array | None = None
        self._on_worker: Callable[[], Array | None] = lambda: None
        self._idle_seconds = 0.0
        self._lock = threading.Lock()

    def fill(self, problem: BidirectionalProblem) -> Iterator[None]:
        """Build it for the search's own process, with a pause after each full batch."""
        _, size = self._arguments
        words = bloom.bloom_filter(size)
        yield from self._put_all(words, problem)
        self._words = words

    @contextmanager
    def words(self, per_thread: ThreadProblem) -> Iterator[Array]:
        """The filter as the step takes it, for one job."""
        if self._words is not None:
            yield self._words
            return
        with self._lock:
            if (words := self._on_worker()) is None:
                per_thread.keep(None)
                words = self._build_on_worker(per_thread.problem)
        yield words
        per_thread.keep(words, self._idle_seconds)

    def _build_on_worker(self, problem: BidirectionalProblem) -> Array:
        began = monotonic()
        _, size = self._arguments
        # A state takes up to 8 bytes, so this is at most a quarter of what is available.
        words = bloom.bloom_filter(min(size, machine.available_memory() // 32))
        list(self._put_all(words, problem))
        self._on_worker = weakref.ref(words)
        self._idle_seconds = max(FILTER_IDLE_SECONDS, 10 * (monotonic() - began))
        return words

    def _put_all(self, words: Array, problem: BidirectionalProblem) -> Iterator[None]:
        classes, _ = self._arguments
        for keys in batches(classes, BATCH_WORDS):
            for images in [keys, *(problem.image(each, keys) for each in problem.symmetries)]:
                bloom.put(words, as_words(images), problem.width)
            if len(keys) > BATCH_WORDS // 16:
                yield None


@dataclass
class SortedRuns:
    """Sorted runs of the children that were `kept`, and of the `candidates` for a meeting.

    `pruned_count` is how many of the `generated` children a bound held back.
    """

    kept: list[Part]
    candidates: Sequence[Part] = ()
    generated: int = 0
    pruned_count: int = 0


class Output(NamedTuple):
    """How a job writes files: to a destination, in runs of at most `capacity` keys."""

    destination: Destination
    capacity: int


def expand(
    per_thread: ThreadProblem,
    bounds: ChildBounds,
    bloom_filter: BloomFilter | None,
    parents: Sequence[Part],
    output: Output | None,
) -> SortedRuns:
    """The children of some states."""
    kept, candidates, generated, pruned = _RunWriter(output), _RunWriter(output), 0, 0
    with bloom_filter.words(per_thread) if bloom_filter else nullcontext(bloom.NO_FILTER) as words:
        for keys in per_thread.batches(parents):
            children = per_thread.children(keys, bounds, words)
            kept.add(children.kept)
            candidates.add(children.candidates)
            generated += children.generated
            pruned += children.generated - len(children.kept)
    return SortedRuns(kept.finish(), candidates.finish(), generated, pruned)


def apply(
    per_thread: ThreadProblem, function: KeyFunction, states: Sequence[Part], output: Output | None
) -> SortedRuns:
    """What a function makes of some states."""
    results = _RunWriter(output)
    for keys in per_thread.batches(states):
        results.add(function(per_thread, keys))
    return SortedRuns(results.finish())


def find(
    per_thread: ThreadProblem, test: KeyFunction, states: Sequence[Part], _: Output | None
) -> SortedRuns:
    """The least of some states that passes a test, if any does."""
    for keys in per_thread.batches(states):
        if len(found := test(per_thread, keys)):
            return SortedRuns([found[:1].copy()])
    return SortedRuns([])


def merge(key_type: np.dtype, keys: KeyRange, destination: Destination | None) -> list[Part]:
    """The keys of the runs, once each, less those of the layers."""
    new = keys.sorted_keys(key_type)
    for layer in keys.layers or [[]]:
        new = without(new, layer)
    return [destination.write(new) if destination else new] if len(new) else []


def least_common(key_type: np.dtype, keys: KeyRange, _: Destination | None) -> list[Part]:
    """The least key of the runs that is in the one layer, if any is."""
    found = common(keys.layers[0], keys.sorted_keys(key_type))[:1]
    return [found.copy()] if len(found) else []


class _RunWriter:
    """Collects keys, and makes sorted runs of them: in arrays, or else in files."""

    def __init__(self, output: Output | None) -> None:
        self._output, self._size = output, 0
        self._buffer: Array | None = None
        self._runs: list[Part] = []

    def add(self, keys: Array) -> None:
        """Take an array of keys, which may be sorted in place."""
        if not self._output:
            keys.sort()
            self._runs += [keys] if len(keys) else []
            return
        while len(keys):
            if self._buffer is None:
                self._buffer = np.empty(self._output.capacity, keys.dtype)
            fitting = keys[: len(self._buffer) - self._size]
            self._buffer[self._size : self._size + len(fitting)] = fitting
            self._size, keys = self._size + len(fitting), keys[len(fitting) :]
            if len(keys):
                self._write()

    def finish(self) -> list[Part]:
        """The runs."""
        if self._size:
            self._write()
        return self._runs

    def _write(self) -> None:
        assert self._output
        assert self._buffer is not None
        keys, self._size = self._buffer[: self._size], 0
        keys.sort()
        self._runs.append(self._output.destination.write(without(keys, [])))
