"""Expanding and merging sorted layers of states, on every core."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from threading import local
from typing import Any, NamedTuple, TypeVar

import numpy as np

from leaper.kernels.algorithms.layered import bloom as sieves
from leaper.kernels.algorithms.layered.bloom import NO_FILTER, may_hold
from leaper.kernels.algorithms.layered.layers import (
    Layer,
    as_keys,
    as_words,
    count,
    merged,
    shares,
    strike_out,
)
from leaper.kernels.algorithms.layered.problem import BidirectionalProblem
from leaper.kernels.algorithms.layered.sums import add_up
from leaper.kernels.interface import NO_MOVE, Domain, KernelHeuristic, Scratch, private, scratch_for
from leaper.kernels.plumbing.bits import Array, u
from leaper.kernels.plumbing.jit import kernel
from leaper.kernels.plumbing.pacing import Pace, prepare
from leaper.runtime.context import Context, Steps
from leaper.spaces.space import FORWARD

T = TypeVar("T")
R = TypeVar("R")

ANY = 2**30
"""A bound that holds no state back."""

_MOST_CHILDREN = 2**19
"""The words that one job may write."""

_FEWEST_MERGED, _MOST_MERGED, _MOST_WIDE_MERGED = 4000, 2**19, 2**16
"""The keys that are worth a second thread, and that one job may sort. Wide ones sort slowly."""


class ChildBounds(NamedTuple):
    """The children that a side keeps. `ahead` is the estimate to its far end, `behind` to its own.

    They have `ahead <= most_ahead` and `ahead - behind <= most_lead`. If that is `ANY`, no time
    is spent on `behind`.
    """

    side: int
    most_ahead: int
    most_lead: int


class Children(NamedTuple):
    """Those in the cone, each with its `ahead`, and those near enough that passed the sieve."""

    inside: Array
    aheads: Array
    suspects: Array
    generated: int


@kernel
def _expand(
    domain: Domain,
    heuristics: tuple[KernelHeuristic, KernelHeuristic],
    memos: tuple[Array, Array],
    scratch: Scratch,
    cone: ChildBounds,
    sieve: Array,
    parents: Array,
    room: tuple[Array, Array, Array],
) -> tuple[int, int, int]:
    """Fill the arrays of `Children`. Return how many were generated, kept and suspected."""
    (state, out, costs, _), (kept, aheads, passed) = scratch, room
    width, generated, inside, suspects = domain.width(), 0, 0, 0
    both = cone.most_lead < ANY or cone.side != FORWARD
    for first in range(0, len(parents), width):
        for w in range(width):
            state[w] = parents[u(first + w)]
        to_goal = heuristics[0].begin(domain, state, memos[0])
        to_start = heuristics[1].begin(domain, state, memos[1]) if both else 0
        low, high = domain.moves(state, NO_MOVE, cone.side, out, costs)
        generated += high - low
        for i in range(low, high):
            move, behind = domain.pick(state, out, i), 0
            ahead = heuristics[0].after(
                domain, state, move, to_goal, memos[0], 0, len(memos[0]) // 2
            )
            if both:
                row = len(memos[1]) // 2
                behind = heuristics[1].after(domain, state, move, to_start, memos[1], 0, row)
            if cone.side != FORWARD:
                ahead, behind = behind, ahead
            near = ahead <= cone.most_ahead
            domain.play(state, move)
            for w in range(width):
                kept[u(inside * width + w)] = state[w]
            aheads[u(inside)] = ahead
            inside += near & (ahead - behind <= cone.most_lead)
            if may_hold(sieve, state, width) and near:
                for w in range(width):
                    passed[u(suspects * width + w)] = state[w]
                suspects += 1
            domain.play(state, move)
    return generated, inside, suspects


class LayerExpander:
    """The threads that work on a course. `stored` counts the states that the search holds."""

    def __init__(self, course: BidirectionalProblem, context: Context) -> None:
        self.course, self.context, self.stored = course, context, 0
        self._cores, self._pace, self._desk = context.budget.cores, Pace(), _ThreadBuffers(course)
        self._pool = ThreadPoolExecutor(max(1, self._cores - 1))
        words, budget = course.space.start, context.budget
        prepare(budget, _expand, *self._arguments(ChildBounds(0, 0, 0), words, words))
        for entry in sieves.put, strike_out:
            prepare(budget, entry, words, words, 1)
        prepare(budget, add_up, words, words, words.reshape(1, -1), words, 1, words)

    def close(self) -> None:
        """End the threads."""
        self._pool.shutdown()

    def make_room(self, more: int) -> None:
        """Raise `MemoryError` unless so many more states fit."""
        counters = self.context.counters
        self.context.budget.memory.require(8 * self.course.width * (self.stored + more))
        counters.peak_stored = max(counters.peak_stored, self.stored)

    def children(self, parents: Array, cone: ChildBounds, sieve: Array = NO_FILTER) -> Children:
        """The children of these states. They are not counted as work."""
        arguments, width = self._arguments(cone, sieve, as_words(parents)), self.course.width
        generated, inside, suspects = _expand(*arguments)
        kept, aheads, passed = arguments[-1]
        suspected = as_keys(passed[: suspects * width].copy(), width)
        return Children(
            as_keys(kept[: inside * width], width), aheads[:inside], suspected, generated
        )

    def expand(
        self, layer: Layer, cone: ChildBounds, sieve: Array, digest: Callable[[Children], Children]
    ) -> Steps[list[Children]]:
        """The children of a layer, in batches, each digested on the thread that made it."""
        counters, clock, space = self.context.counters, self.context.budget.clock, self.course.space
        most = self._cores * max(1, _MOST_CHILDREN // (len(space.start) * (space.fanout + 1)))
        batches, kept = [], 0
        for waiting in layer:
            while len(waiting):
                yield None
                size, began = min(self._pace.nodes, counters.allowed, most), clock.seconds
                parents, waiting = waiting[:size], waiting[size:]
                shared = len(parents) > max(256, self._pace.nodes // 64)
                jobs = np.array_split(parents, self._cores) if shared else [parents]
                done = self.map(lambda job: digest(self.children(job, cone, sieve)), jobs)
                self._pace.learn(len(parents), clock.seconds - began)
                counters.expanded += len(parents)
                counters.generated += sum(batch.generated for batch in done)
                batches += done
                kept += sum(len(batch.inside) for batch in done)
                # Merging copies them all, and some of them once more.
                self.make_room(2 * kept + min(kept, 4 * _MOST_MERGED * self._cores))
        return batches

    def merge(self, runs: Layer, known: Layer) -> Steps[Layer]:
        """The layer of the keys in sorted runs, less those that are known."""
        size, runs = count(runs), _without_gaps(runs)
        if size < _FEWEST_MERGED:
            return _without_gaps([merged(runs, known).copy()] if runs else [])
        most = _MOST_MERGED if self.course.width == 1 else _MOST_WIDE_MERGED
        rounds, layer = 1 + size // (most * self._cores), []
        waiting = shares(runs, known, rounds * self._cores)
        for turn in range(rounds):
            if turn:
                yield None
            parts = self.map(lambda share: merged(*share), list(islice(waiting, self._cores)))
            layer.append(np.concatenate(parts))
        return _without_gaps(layer)

    def sieve(self, parts: Layer) -> Steps[Array]:
        """A sieve that holds every state of these classes."""
        course = self.course
        self.make_room(size := count(parts) * (1 + len(course.symmetries)))
        sieve = sieves.bloom_filter(size)
        for keys in parts:
            for images in [keys, *(course.image(each, keys) for each in course.symmetries)]:
                sieves.put(sieve, as_words(images), course.width)
            if len(keys) > _MOST_WIDE_MERGED:
                yield None
        return sieve

    def map(self, job: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """The job's result for each item. This thread takes the first."""
        others = [self._pool.submit(job, item) for item in items[1:]]
        return [job(items[0]), *(other.result() for other in others)]

    def _arguments(self, cone: ChildBounds, sieve: Array, parents: Array) -> tuple[Any, ...]:
        space, desk = self.course.space, self._desk
        words = len(parents) * (space.fanout + 1)
        room = np.empty(words, np.int64), np.empty(words, np.int32), np.empty(words, np.int64)
        return (
            space.domain,
            self.course.heuristics,
            desk.memos,
            desk.scratch,
            cone,
            sieve,
            parents,
            room,
        )


class _ThreadBuffers(local):
    """Each thread's own working arrays."""

    def __init__(self, course: BidirectionalProblem) -> None:
        self.memos = tuple(
            private(2 * heuristic.memo_size(), np.int32) for heuristic in course.heuristics
        )
        self.scratch = scratch_for(course.space)


def _without_gaps(parts: Iterable[Array]) -> Layer:
    return [part for part in parts if len(part)]
