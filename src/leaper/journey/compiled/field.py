"""Filling a journey's distance field by breadth-first search, where every move costs 1."""

from collections.abc import Sequence
from math import inf
from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, u
from leaper.jit.decorators import kernel, methods
from leaper.jit.interface import EXHAUSTED, EXPANDED, FOUND, FULL, GENERATED, PAUSED, UNSEEN
from leaper.jit.pacing import Driver, Storage
from leaper.journey.compiled.domain import ray_array
from leaper.journey.grid import NumberedGrid
from leaper.runtime.context import Context, Steps

# The queue runs from HEAD to TAIL, and the squares at distance DEPTH end at END.
HEAD, END, TAIL, DEPTH = range(4)


@methods
class LeaperLayers(NamedTuple):
    """A leaper's moves. `unseen` has a bit for each square that has not been reached.

    Those bits stay in the cache where the field would not. The last word is 0, and stands for
    everything above and below the board.
    """

    unseen: Array
    offsets: Array

    def next_layer(
        self, field: Array, queue: Array, head: int, end: int, tail: int, depth: int
    ) -> int:
        """Give `depth` to the new squares one move from `queue[head:end]`, and queue them."""
        unseen, outside, fresh = self.unseen, u(64 * len(self.unseen) - 1), tail
        for offset in self.offsets:
            for i in range(head, end):
                square = i64(min(u(queue[u(i)] + offset), outside))
                word = unseen[u(square >> 6)]
                unseen[u(square >> 6)] = word & ~(i64(1) << (square & 63))
                queue[u(tail)] = square
                tail += word >> (square & 63) & 1
        for i in range(fresh, tail):
            field[u(queue[u(i)])] = depth
        return tail


@methods
class RayLayers(NamedTuple):
    """The moves of a rider or a horse.

    A ride ends at a square of an earlier layer, whose own ride covers the rest of the line.
    """

    free: Array
    rays: Array

    def next_layer(
        self, field: Array, queue: Array, head: int, end: int, tail: int, depth: int
    ) -> int:
        free, rays = self.free, self.rays
        for i in range(head, end):
            for step in range(len(rays)):
                offset, leg, rides = rays[step, 0], rays[step, 1], rays[step, 3]
                square = queue[u(i)] + offset
                while 0 <= square < len(free) and free[u(square)] and free[u(queue[u(i)] + leg)]:
                    if field[u(square)] == UNSEEN:
                        field[u(square)], queue[u(tail)] = depth, square
                        tail += 1
                    if not rides or field[u(square)] < depth:
                        break
                    square += offset
        return tail


@kernel
def _expand_layers(
    piece: LeaperLayers | RayLayers,
    fanout: int,
    field: Array,
    queue: Array,
    cursor: Array,
    tally: Array,
    target: int,
    limit: int,
    quota: int,
) -> int:
    """Expand up to `quota` squares, until `target` or the distance `limit` is reached."""
    head, end, tail, depth = cursor[HEAD], cursor[END], cursor[TAIL], cursor[DEPTH]
    stop, outcome = head + quota, PAUSED
    while True:
        if head == end:
            end, depth = tail, depth + 1
        if head == tail:
            outcome = EXHAUSTED
            break
        if depth >= limit or (target >= 0 and field[target] != UNSEEN):
            outcome = FOUND
            break
        if head == stop:
            break
        batch = min(end - head, stop - head, (len(queue) - tail - 1) // max(1, fanout), 64)
        if batch <= 0:
            outcome = FULL
            break
        tail = piece.next_layer(field, queue, head, head + batch, tail, depth + 1)
        head += batch
    tally[EXPANDED], tally[GENERATED] = head - cursor[HEAD], tail - cursor[TAIL]
    cursor[HEAD], cursor[END], cursor[TAIL], cursor[DEPTH] = head, end, tail, depth
    return outcome


class BreadthFirstField:
    """A breadth-first search from some squares. `field` is exact wherever it is not -1."""

    def __init__(
        self, grid: NumberedGrid, sources: Sequence[int], context: Context, side: int
    ) -> None:
        self._context, self._storage = context, Storage(context.budget)
        size = grid.size
        self.field = self._storage.zeros(size, np.int32)
        for part in self._storage.chunks(size):
            self.field[part] = UNSEEN
        self._piece, self._fanout = self._layers(grid, sources, side), grid.fanout
        self._queue = self._storage.zeros(
            min(size, 2**16) + len(sources) + 2 * self._fanout + 2, np.int32
        )
        self._cursor = np.array([0, len(sources), len(sources), 0])
        self.field[sources] = 0
        self._queue[: len(sources)] = sources

    @property
    def bound(self) -> float:
        """Every square that is nearer than this is in the field."""
        head, _, tail, depth = self._cursor.tolist()
        return inf if head == tail else int(depth) + 1

    def run(self, target: int | None, limit: float) -> Steps[None]:
        """Search until the target is reached, or every square within `limit`."""
        tally, target = np.zeros(4, np.int64), -1 if target is None else target

        def arguments() -> tuple[Any, ...]:
            arrays = self._piece, self._fanout, self.field, self._queue, self._cursor, tally
            return *arrays, target, int(min(limit, 2**31))

        for pause in Driver(_expand_layers, arguments, tally, self._context).run(self._make_room):
            if target < 0 or self.field[target] == UNSEEN:
                yield self.bound
            yield pause

    def _layers(
        self, grid: NumberedGrid, sources: Sequence[int], side: int
    ) -> LeaperLayers | RayLayers:
        free = np.frombuffer(grid.free, np.uint8)
        if not grid.piece.is_leaper:
            return RayLayers(free, ray_array(grid)[side])
        bits = np.packbits(free, bitorder="little")
        unseen = self._storage.zeros(len(free) // 64 + 2, np.int64)
        unseen.view(np.uint8)[: len(bits)] = bits
        words, places = np.divmod(sources, 64)
        np.bitwise_and.at(unseen, words, ~(1 << places))
        return LeaperLayers(unseen, np.array(grid.offsets, np.int64))

    def _make_room(self) -> None:
        head, _, tail, _ = self._cursor.tolist()
        length = max(len(self._queue), 4 * (tail - head + self._fanout))
        self._queue = self._storage.grown(self._queue[head:tail], length)
        self._cursor[:DEPTH] -= head
