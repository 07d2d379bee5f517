"""The jobs of a layered search. They are the same on a thread and on another machine.

One kind turns a slice of a layer into sorted runs. Another merges what the runs have in one range
of keys. Each reads only what never changes, and returns arrays or, if it is given a destination,
new files. So a job that is lost can simply be run again.
"""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Any

import numpy as np

from leaper.jit.bits import Array
from leaper.jit.interface import TooManySuccessors
from leaper.layers import step
from leaper.layers.folder import Destination
from leaper.layers.keys import KeyRange, Part, batches, common, without
from leaper.layers.problem import BidirectionalProblem, Step
from leaper.layers.step import ChildBounds, Children
from leaper.runtime.clock import Clock
from leaper.runtime.memory import Memory

MakeProblem = Callable[[], BidirectionalProblem]

KeyFunction = Callable[["ThreadProblem", Array], Array]
"""Gives keys for a batch of sorted keys: their images, say, or those that pass a test."""

_PROBLEMS_KEPT = 2
"""A worker keeps more than one problem, for searches that share a cluster."""

_building = threading.Lock()
_receiving = threading.Lock()
_received: dict[bytes, "ThreadProblem"] = {}


class ThreadProblem:
    """The problem and its working arrays, for each thread. `cancelled` ends its jobs early.

    One call of the step makes at most `batch_words` words of children.

    A user's compiled functions cannot be pickled, and note their faults in the problem. So for
    those the `source` is a function, which makes a problem for each thread. That is slow, so a
    process that is sent many pickled copies keeps the first.
    """

    def __init__(
        self, source: BidirectionalProblem | MakeProblem, batch_words: int, token: bytes = b""
    ) -> None:
        self._source = source
        self._batch_words = batch_words
        self._token = token or os.urandom(16)
        self._thread = threading.local()
        self.cancelled = False

    def __reduce__(self) -> tuple[Any, ...]:
        return _receive, (self._source, self._batch_words, self._token)

    @property
    def problem(self) -> BidirectionalProblem:
        """This thread's problem."""
        return self._own()[0]

    @property
    def batch_size(self) -> int:
        """How many states to expand in one call."""
        problem = self.problem
        return max(1, self._batch_words // (problem.width * (problem.space.fanout + 1)))

    def compile(self) -> None:
        """Compile or load the kernels of `children`."""
        step.compile_step(*self._own())

    def children(self, parents: Array, bounds: ChildBounds, *, canonical: bool = True) -> Children:
        """What the step makes of these states. Unless `canonical`, no symmetry is applied."""
        while True:
            problem, own_step = self._own()
            seen_as = problem if canonical else problem._replace(symmetries=())
            children = step.expand(seen_as, parents, bounds, own_step)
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

    def _own(self) -> tuple[BidirectionalProblem, Step]:
        if not hasattr(self._thread, "problem"):
            with _building:
                self._use(self._source() if callable(self._source) else self._source)
        return self._thread.problem, self._thread.step

    def _use(self, problem: BidirectionalProblem) -> None:
        self._thread.step = step.step_for(problem)
        self._thread.problem = problem


def _receive(
    source: BidirectionalProblem | MakeProblem, batch_words: int, token: bytes
) -> ThreadProblem:
    """This process's one copy of a pickled `ThreadProblem`."""
    with _receiving:
        known = _received.pop(token, None)  # It goes back in as the latest.
        _received[token] = known or ThreadProblem(source, batch_words, token)
        if len(_received) > _PROBLEMS_KEPT:
            del _received[next(iter(_received))]
        return _received[token]


@dataclass
class SortedRuns:
    """Sorted runs of the children that were `kept`, and of those `beyond`: see `step.Children`.

    `pruned_count` is how many of the `generated` children a bound held back.
    """

    kept: list[Part]
    beyond: Sequence[Part] = ()
    generated: int = 0
    pruned_count: int = 0


def expand(
    per_thread: ThreadProblem, bounds: ChildBounds, parents: Sequence[Part], to: Destination | None
) -> SortedRuns:
    """The children of some states."""
    kept, beyond = _RunWriter(to), _RunWriter(to)
    generated = pruned = 0
    for keys in per_thread.batches(parents):
        children = per_thread.children(keys, bounds)
        kept.add(children.kept)
        beyond.add(children.beyond)
        generated += children.generated
        pruned += children.generated - len(children.kept) - children.dead_ends
    return SortedRuns(kept.finish(), beyond.finish(), generated, pruned)


def apply(
    per_thread: ThreadProblem, function: KeyFunction, states: Sequence[Part], to: Destination | None
) -> SortedRuns:
    """What a function makes of some states."""
    results = _RunWriter(to)
    for keys in per_thread.batches(states):
        results.add(function(per_thread, keys))
    return SortedRuns(results.finish())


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

    def __init__(self, destination: Destination | None) -> None:
        self._destination = destination
        self._size = 0
        self._buffer: Array | None = None
        self._runs: list[Part] = []

    def add(self, keys: Array) -> None:
        """Take an array of keys, which may be sorted in place."""
        if not self._destination:
            keys.sort()
            self._runs += [keys] if len(keys) else []
            return
        while len(keys):
            if self._buffer is None:
                self._buffer = np.empty(self._destination.longest_run, keys.dtype)
            fitting = keys[: len(self._buffer) - self._size]
            self._buffer[self._size : self._size + len(fitting)] = fitting
            self._size += len(fitting)
            keys = keys[len(fitting) :]
            if len(keys):
                self._write()

    def finish(self) -> list[Part]:
        """The runs."""
        if self._size:
            self._write()
        return self._runs

    def _write(self) -> None:
        assert self._destination
        assert self._buffer is not None
        keys = self._buffer[: self._size]
        self._size = 0
        keys.sort()
        self._runs.append(self._destination.write(without(keys, [])))
