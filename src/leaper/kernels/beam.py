"""Beam search, repeated with a wider beam each time."""

from math import inf
from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, u
from leaper.jit.decorators import kernel
from leaper.jit.interface import (
    EXHAUSTED,
    EXPANDED,
    FOUND,
    FULL,
    GENERATED,
    NO_MOVE,
    PAUSED,
    TIE_UNIT,
    UNSEEN,
    Domain,
    KernelHeuristic,
    KernelSpace,
    Scratch,
    scratch_for,
)
from leaper.jit.pacing import Driver, Storage, prepare
from leaper.jit.zero import ZeroHeuristic
from leaper.kernels.structures.reached import Hashed, Reached
from leaper.model.numbers import past_rounding
from leaper.runtime.bounds import Found
from leaper.runtime.context import Context, Steps
from leaper.runtime.widths import patience, widths

ROOT = -1
"""The parent of a start."""

# The places in a beam's `cursor`: the next node or candidate, and how many of the other there are.
NEXT, COUNT = range(2)

# The places in its `limits`.
UPPER, MAX_COST, LEAST_DROPPED = range(3)

_LOW = 2**32 - 1
_ADMITTED_AT_ONCE = 2**17


class Candidates(NamedTuple):
    """The children of a layer, from which the next is chosen. The lowest of `ranks` is the best."""

    parents: Array
    moves: Array
    gs: Array
    hs: Array
    words: Array
    ranks: Array


class BeamLayer(NamedTuple):
    """The nodes at one depth, each with the move that led to it."""

    nodes: Array
    moves: Array
    gs: Array
    hs: Array


@kernel
def _expand(
    domain: Domain,
    heuristic: KernelHeuristic,
    ties: KernelHeuristic,
    reached: Hashed,
    layer: BeamLayer,
    candidates: Candidates,
    memo: Array,
    limits: Array,
    cursor: Array,
    scratch: Scratch,
    quota: int,
) -> int:
    """Expand up to `quota` of the layer's nodes, and add their children to the candidates."""
    state, out, costs, tally = scratch
    width = domain.width()
    size = heuristic.memo_size()
    while cursor[NEXT] < len(layer.gs):
        k = cursor[NEXT]
        node, g = layer.nodes[k], layer.gs[k]
        if g + layer.hs[k] >= limits[UPPER] or g > reached.costs[u(node)]:
            cursor[NEXT] += 1
            continue
        reached.load(domain, node, state)
        if domain.is_goal(state):
            return FOUND
        if tally[EXPANDED] >= quota:
            return PAUSED
        if cursor[COUNT] + len(out) > len(candidates.gs):
            return FULL
        tie = ties.begin(domain, state, memo)
        h = heuristic.begin(domain, state, memo)
        low, high = domain.moves(state, layer.moves[k] if size else NO_MOVE, 0, out, costs)
        tally[EXPANDED] += 1
        tally[GENERATED] += high - low
        for i in range(low, high):
            move = domain.pick(state, out, i)
            child_g = g + domain.cost(costs, i)
            child_h = heuristic.after(domain, state, move, h, memo, 0, size)
            f = child_g + child_h
            if f >= limits[UPPER] or f > limits[MAX_COST]:
                limits[LEAST_DROPPED] = min(limits[LEAST_DROPPED], f)
                continue
            c = u(cursor[COUNT])
            candidates.parents[c], candidates.moves[c] = node, move
            candidates.gs[c], candidates.hs[c] = child_g, child_h
            candidates.ranks[c] = f + ties.after(domain, state, move, tie, memo, 0, 0) / TIE_UNIT
            domain.play(state, move)
            for w in range(width):
                candidates.words[u(cursor[COUNT] * width + w)] = state[w]
            domain.play(state, move)
            cursor[COUNT] += 1
        cursor[NEXT] += 1
    return EXHAUSTED


@kernel
def _admit(
    domain: Domain,
    reached: Any,
    candidates: Candidates,
    order: Array,
    layer: BeamLayer,
    room: int,
    limits: Array,
    cursor: Array,
) -> None:
    """Keep candidates in `order` that are new, or cheaper than before, while there is `room`."""
    width = domain.width()
    end = min(len(order), cursor[NEXT] + _ADMITTED_AT_ONCE)
    while cursor[NEXT] < end and reached.has_room(1):
        c = order[u(cursor[NEXT])] & _LOW
        k = cursor[COUNT]
        cursor[NEXT] += 1
        g, h = candidates.gs[u(c)], candidates.hs[u(c)]
        if k == room and g + h >= limits[LEAST_DROPPED]:
            continue
        if cursor[NEXT] + 8 < end:  # Prefetch the slot of a later candidate.
            reached.key_of(domain, candidates.words, (order[u(cursor[NEXT] + 8)] & _LOW) * width)
        key = reached.key_of(domain, candidates.words, c * width)
        node = reached.locate(domain, candidates.words, c * width, key, k < room)
        if node >= 0 and reached.costs[u(node)] != UNSEEN and reached.costs[u(node)] <= g:
            continue
        if k == room:
            limits[LEAST_DROPPED] = g + h
            continue
        parent = candidates.parents[u(c)]
        reached.record(node, g, node if parent == ROOT else parent)
        layer.nodes[k], layer.moves[k] = node, candidates.moves[u(c)]
        layer.gs[k], layer.hs[k] = g, h
        cursor[COUNT] += 1


def beam(
    space: KernelSpace, context: Context, heuristic: KernelHeuristic, h: float
) -> Steps[list[Any] | None]:
    """Yield cheaper and cheaper solutions, until the lower bound shows that the last is optimal."""
    yield h
    # Narrower beams than this spend their time in Python, but a node limit may leave no choice.
    for width in widths(first=int(min(100, 1 + context.counters.limit / 2000))):
        least_dropped = yield from _Beam(width, space, context, heuristic).run(h)
        yield inf if space.infinite(least_dropped) else least_dropped
    return None


class _Beam:
    """One beam of a fixed width."""

    def __init__(
        self, width: int, space: KernelSpace, context: Context, heuristic: KernelHeuristic
    ) -> None:
        self._width = width
        self._space = space
        self._context = context
        self._heuristic = heuristic
        self._ties = space.tie_breaker() if space.tie_breaker else ZeroHeuristic()
        self._storage = Storage(context.budget)
        self._scratch = scratch_for(space)
        self._reached = Reached(space, self._storage)
        self._number: type = np.float64 if space.real else np.int64
        self._candidates = self._new_candidates(len(space.starts) + 4 * space.fanout + 256)
        self._layer = self._new_layer(0)
        self._memo = np.zeros(2 * heuristic.memo_size(), np.int32)
        self._limits = np.full(3, inf if space.real else 2**62, self._number)
        self._cursor = np.zeros(2, np.int64)

    def run(self, h: float) -> Steps[float]:
        """Yield the solutions that it finds, and return the least f that it dropped."""
        space, context, cursor = self._space, self._context, self._cursor
        context.counters.storing(self._reached.__len__)
        driver = Driver(_expand, self._arguments, self._scratch.tally, context, space.check)
        self._seed(h)
        best_estimate = inf
        layers_without_progress = 0
        while self._select(0 if layers_without_progress > patience(self._width) else self._width):
            layers_without_progress += not space.infinite(self._limits[LEAST_DROPPED])
            if (least := self._layer.hs.min()) < best_estimate:
                best_estimate = least
                layers_without_progress = 0
            while (yield from driver.run(self._make_room)) == FOUND:
                node, g = self._layer.nodes[cursor[NEXT]], self._layer.gs[cursor[NEXT]]
                cursor[NEXT] += 1
                yield Found(g.item(), self._reached.path_to(int(node)))
            if cursor[COUNT]:
                yield None
        least_dropped: float = self._limits[LEAST_DROPPED].item()
        return least_dropped

    def _seed(self, h: float) -> None:
        starts = self._space.starts
        self._candidates.parents[: len(starts)] = ROOT
        self._candidates.hs[: len(starts)] = h
        self._candidates.words[: len(starts) * len(starts[0])] = np.concatenate(starts)
        self._cursor[COUNT] = len(starts)

    def _select(self, room: int) -> int:
        """Make the best candidates the layer, and return its length."""
        cursor = self._cursor
        count = int(cursor[COUNT])
        # The bits of floats that are not negative sort as the floats do.
        order = self._candidates.ranks[:count].view(np.int32).astype(np.int64) << 32
        order |= np.arange(count)
        order.sort()
        room = min(room, count)
        layer = self._new_layer(room)
        cursor[:] = 0
        while cursor[NEXT] < count:
            self._reached.make_room()
            stores = self._reached.nodes, self._candidates, order, layer, room, self._limits, cursor
            prepare(self._context.budget, _admit, self._space.domain, *stores)
            _admit(self._space.domain, *stores)
            self._context.budget.check()
        length = int(cursor[COUNT])
        self._layer = BeamLayer(*(array[:length] for array in layer))
        cursor[:] = 0
        return length

    def _arguments(self) -> tuple[Any, ...]:
        space, bounds = self._space, self._context.bounds
        max_cost = past_rounding(bounds.max_cost) if space.real else bounds.max_cost
        self._limits[:LEAST_DROPPED] = space.limit(bounds.upper), space.limit(max_cost)
        heuristics = self._heuristic, self._ties
        stores = self._reached.nodes, self._layer, self._candidates, self._memo
        return space.domain, *heuristics, *stores, self._limits, self._cursor, self._scratch

    def _new_layer(self, length: int) -> BeamLayer:
        kinds = np.int64, np.int64, self._number, self._number
        return BeamLayer(*(self._storage.zeros(length, kind) for kind in kinds))

    def _new_candidates(self, length: int) -> Candidates:
        words = self._storage.zeros(length * len(self._space.start), np.int64)
        return Candidates(*self._new_layer(length), words, self._storage.zeros(length, np.float32))

    def _make_room(self) -> None:
        larger = self._new_candidates(2 * len(self._candidates.gs))
        for new, old in zip(larger, self._candidates, strict=True):
            new[: len(old)] = old
        self._candidates = larger
