"""The operations on sorted layers, shared out as jobs, in memory or in files.

This is delayed duplicate detection (Korf 2004; Korf and Schultze 2005). Slices of a layer are
expanded into sorted runs, and then the runs are merged, a range of keys at a time. In memory the
jobs are short, and run in rounds between two pauses. On files they are long, and run in the
background, on threads or on an executor.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice, pairwise
from math import isqrt
from typing import TypeVar

import numpy as np

from leaper.jit.bits import Array
from leaper.jit.decorators import make_ready
from leaper.jit.pacing import Pace
from leaper.layers import jobs
from leaper.layers.files import compile_files
from leaper.layers.folder import Destination, Folder
from leaper.layers.jobs import MakeProblem, SortedRuns, ThreadProblem
from leaper.layers.keys import KeyRange, Part, arrays, as_keys, copy_new, count, ranges, sliced
from leaper.layers.problem import BidirectionalProblem
from leaper.layers.step import ChildBounds
from leaper.layers.store import Layer, LayerStore
from leaper.layers.workers import Workers
from leaper.runtime.context import Context, Steps

R = TypeVar("R", bound=SortedRuns)

SliceJob = Callable[[Sequence[Part], Destination | None], R]
RangeJob = Callable[[np.dtype, KeyRange, Destination | None], list[Part]]

_FEWEST_MERGED, _MOST_MERGED, _MOST_WIDE_MERGED = 4000, 2**19, 2**16
"""The keys that are worth a second thread, and that a short job may sort. Wide ones sort slowly."""

_SMALLEST_BATCH, _LARGEST_BATCH = 2**14, 2**19
"""The words of children that a batch may have, however little or much memory there is."""

_SHORTEST_LONG_JOB = 2**17
"""About as many keys as repay the cost of sending a job to another machine."""


class LayerEngine:
    """Makes the layers of one problem. With a `folder`, those that do not fit go there.

    `make` builds the problem again, for one that threads cannot share. Close it when done.
    """

    def __init__(
        self,
        problem: BidirectionalProblem,
        context: Context,
        folder: Folder | None = None,
        make: MakeProblem | None = None,
    ) -> None:
        self.problem = problem
        self.context = context
        budget = context.budget
        words = problem.space.start
        self.no_keys = as_keys(words[:0], problem.width)
        self._workers = Workers(budget.cores, budget.executor if folder else None)
        self.store = LayerStore(context, self.no_keys.itemsize, self._workers, folder)
        self._pace = Pace()
        batch = max(_SMALLEST_BATCH, self.store.capacity * problem.width // 8)
        self.per_thread = ThreadProblem(make or problem, min(batch, _LARGEST_BATCH))
        with budget.paused():
            self.per_thread.compile()
            make_ready(copy_new, words, 0, 0, 0, words, 1)
            if folder:
                compile_files()

    def close(self) -> None:
        """End the jobs and the threads."""
        self.per_thread.cancelled = True
        self._workers.close()

    def expand(self, layer: Layer, bounds: ChildBounds) -> Steps[list[SortedRuns]]:
        """The children of a layer."""
        return self.on_slices(partial(jobs.expand, self.per_thread, bounds), layer, counted=True)

    def apply(self, layer: Layer, function: jobs.KeyFunction) -> Steps[list[Part]]:
        """What a function makes of a layer's keys, as runs. It must give new arrays."""
        results = yield from self.on_slices(partial(jobs.apply, self.per_thread, function), layer)
        return [run for each in results for run in each.kept]

    def find(self, layer: Layer, test: jobs.KeyFunction) -> Steps[Array]:
        """The least key of a layer that passes a test, or no key."""
        return self._first((yield from self.apply(layer, test)))

    def merge(self, runs: Sequence[Part], known: Sequence[Layer]) -> Steps[Layer]:
        """The layer of the keys in sorted runs, less those of the `known` layers."""
        return self.store.add((yield from self._on_ranges(jobs.merge, runs, known)))

    def least_common(self, runs: Sequence[Part], layer: Layer) -> Steps[Array]:
        """The least key of the runs that is in the layer, or no key."""
        found = yield from self._on_ranges(jobs.least_common, runs if layer else [], [layer])
        return self._first(found)

    def on_slices(self, job: SliceJob[R], layer: Layer, counted: bool = False) -> Steps[list[R]]:
        """A job's results for slices of a layer, in order. If `counted`, its states are nodes."""
        counters, clock = self.context.counters, self.context.budget.clock
        cores = self._workers.cores
        pace = self._pace if counted else Pace()
        most = cores * self.per_thread.batch_size
        results = []
        done = kept = 0
        while done < layer.size and self.store.fits(2 * max(kept, layer.size)):
            yield None
            began = clock.seconds
            size = min(layer.size - done, most)
            if counted:
                size = min(size, pace.nodes, counters.allowed)
            slices = _slices(layer, done, size, cores if size > max(256, pace.nodes // 64) else 1)
            batch = self._workers.together([partial(job, each, None) for each in slices])
            pace.learn(size, clock.seconds - began)
            for runs in batch:
                counters.generated += runs.generated
                kept += count(runs.kept) + count(runs.beyond)
            counters.expanded += size * counted
            results += batch
            done += size
            # Merging copies them all, and some of them once more.
            self.store.require(2 * kept + min(kept, 4 * _MOST_MERGED * cores))
        while done < layer.size:
            yield None
            size = layer.size - done
            size = int(min(size, counters.limit - counters.expanded)) if counted else size
            results += yield from self._on_slices_in_files(job, layer, done, size, counted)
            done += size
        return results

    def _on_slices_in_files(
        self, job: SliceJob[R], layer: Layer, start: int, size: int, counted: bool
    ) -> Steps[list[R]]:
        counters = self.context.counters
        folder = yield from self.store.spill()
        slices = _slices(layer, start, size, self._long_jobs(size))

        def account(number: int, runs: R) -> None:
            if counted:
                counters.expanded += count(slices[number])
                counters.generated += runs.generated
            folder.add([*runs.kept, *runs.beyond])

        shape = size, self.no_keys.itemsize, len(slices), self.store.capacity
        waiting = (partial(job, each, folder.for_runs(*shape)) for each in slices)
        return (yield from self._workers.in_background(waiting, folder.path, account))

    def _on_ranges(
        self, job: RangeJob, runs: Sequence[Part], layers: Sequence[Layer]
    ) -> Steps[list[Part]]:
        """What a job gives for each range of the runs' keys, in order."""
        if not (size := count(runs)):
            return []
        if not self.store.fits(2 * size):
            return (yield from self._on_ranges_in_files(job, runs, layers))
        key_type = self.no_keys.dtype
        known = [layer.parts for layer in layers]
        if size < _FEWEST_MERGED:
            return job(key_type, KeyRange(runs, known), None)
        most = _MOST_MERGED if self.problem.width == 1 else _MOST_WIDE_MERGED
        threads = self._workers.cores
        parts: list[Part] = []
        rounds = 1 + size // (min(most, self.store.capacity) * threads)
        waiting = ranges(runs, known, rounds * threads)
        for turn in range(rounds):
            if turn:
                yield None
            batch = [partial(job, key_type, each, None) for each in islice(waiting, threads)]
            found = [part for result in self._workers.together(batch) for part in result]
            parts += [np.concatenate(list(arrays(found)))] if found else []
        return parts

    def _on_ranges_in_files(
        self, job: RangeJob, runs: Sequence[Part], layers: Sequence[Layer]
    ) -> Steps[list[Part]]:
        folder = yield from self.store.spill()
        cut = ranges(runs, [layer.parts for layer in layers], self._long_jobs(count(runs)))
        waiting = (partial(job, self.no_keys.dtype, each, folder.for_layer()) for each in cut)
        results = yield from self._workers.in_background(
            waiting, folder.path, lambda _, parts: folder.add(parts)
        )
        return [part for parts in results for part in parts]

    def _long_jobs(self, keys: int) -> int:
        """How many jobs to make of so many keys. Each should fit in memory, with some to spare.

        More jobs cost more to send, and fewer leave workers idle at the end. The square root
        balances the two.
        """
        number = max(isqrt(keys // _SHORTEST_LONG_JOB), 1 + 5 * keys // (4 * self.store.capacity))
        return min(keys, number + -number % self._workers.cores)

    def _first(self, parts: Sequence[Part]) -> Array:
        return next(arrays(parts), self.no_keys)[:1]


def _slices(layer: Layer, start: int, size: int, number: int) -> list[Sequence[Part]]:
    """`size` keys of a layer from number `start`, in so many equal slices."""
    if number == 1 and size == layer.size:
        return [layer.parts]
    borders = [start + size * i // number for i in range(number + 1)]
    return [sliced(layer.parts, low, high) for low, high in pairwise(borders)]
