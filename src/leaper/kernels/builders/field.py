"""Filling a journey's distance field."""

from typing import Any, NamedTuple

import numpy as np

from leaper.kernels.domains.grid import ray_array
from leaper.kernels.interface import EXHAUSTED, EXPANDED, FOUND, FULL, GENERATED, PAUSED, UNSEEN
from leaper.kernels.plumbing.bits import Array, i64, u
from leaper.kernels.plumbing.jit import kernel, methods
from leaper.kernels.plumbing.pacing import Driver, Storage
from leaper.runtime.context import Context, Steps
from leaper.spaces.journey.grid import Grid

# The queue runs from HEAD to TAIL, and the squares at distance DEPTH end at END.
HEAD, END, TAIL, DEPTH = range(4)


@methods
class LeapSpread(NamedTuple):
    """A leaper's tests go to `unseen`, a bit for each square, which stays in the cache where the
    field would not. Its last word is 0, and stands for everything above and below the board.
    """

    unseen: Array
    offsets: Array

    def spread(self, field: Array, queue: Array, head: int, end: int, tail: int, depth: int) -> int:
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
class RaySpread(NamedTuple):
    """A ride ends at a square of an earlier layer, whose own ride covers the rest of the line."""

    free: Array
    rays: Array

    def spread(self, field: Array, queue: Array, head: int, end: int, tail: int, depth: int) -> int:
        free, rays = self.free, self.rays
        for i in range(head, end):
            for step in range(len(rays)):
                offset, leg, rides = rays[step, 0], rays[step, 1], rays[step, 2]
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
def _flood(
    piece: LeapSpread | RaySpread,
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
        tail = piece.spread(field, queue, head, head + batch, tail, depth + 1)
        head += batch
    tally[EXPANDED], tally[GENERATED] = head - cursor[HEAD], tail - cursor[TAIL]
    cursor[HEAD], cursor[END], cursor[TAIL], cursor[DEPTH] = head, end, tail, depth
    return outcome


class FieldSearch:
    """A flood from one square. `field` is exact wherever it is not -1."""

    def __init__(self, grid: Grid, source: int, context: Context, side: int) -> None:
        self._context, self._storage = context, Storage(context.budget)
        size = len(grid.free)
        self.field = self._storage.zeros(size, np.int32)
        for part in self._storage.chunks(size):
            self.field[part] = UNSEEN
        self._piece, self._fanout = self._spread(grid, source, side), grid.fanout
        self._queue = self._storage.zeros(min(size, 2**16) + 2 * self._fanout + 2, np.int32)
        self._cursor = np.array([0, 1, 1, 0])
        self.field[source], self._queue[0] = 0, source

    @property
    def depth(self) -> int:
        """Every square within this distance is in the field."""
        return int(self._cursor[DEPTH])

    def run(self, target: int, limit: float) -> Steps[None]:
        """FieldSearch until `target` (or none, if -1) is reached, or all within `limit`."""
        tally = np.zeros(4, np.int64)

        def arguments() -> tuple[Any, ...]:
            arrays = self._piece, self._fanout, self.field, self._queue, self._cursor, tally
            return *arrays, target, int(min(limit, 2**31))

        for pause in Driver(_flood, arguments, tally, self._context).run(self._make_room):
            if target < 0 or self.field[target] == UNSEEN:
                yield self.depth
            yield pause

    def _spread(self, grid: Grid, source: int, side: int) -> LeapSpread | RaySpread:
        free = np.frombuffer(grid.free, np.uint8)
        if not grid.piece.is_leaper:
            return RaySpread(free, ray_array(grid)[side])
        bits = np.packbits(free, bitorder="little")
        bits[source >> 3] &= 255 ^ 1 << (source & 7)
        unseen = self._storage.zeros(len(free) // 64 + 2, np.int64)
        unseen.view(np.uint8)[: len(bits)] = bits
        return LeapSpread(unseen, np.array(grid.offsets, np.int64))

    def _make_room(self) -> None:
        head, _, tail, _ = self._cursor.tolist()
        length = max(len(self._queue), 4 * (tail - head + self._fanout))
        self._queue = self._storage.grown(self._queue[head:tail], length)
        self._cursor[:DEPTH] -= head
