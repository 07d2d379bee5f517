"""The frontier of a compiled best-first search: a heap of buckets.

A bucket is a stack of the entries with one f. Newest first favours the larger g. Where many nodes
tie, as they do when moves cost 1, the heap is small and seldom moves.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from leaper.jit.bits import Array, i64, u
from leaper.jit.decorators import methods
from leaper.jit.interface import KernelSpace
from leaper.jit.pacing import Storage

# The places in a heap's `counts`: its entries, those ever used, the first free one, and its items.
LENGTH, USED, FREE, HEAPED = range(4)

_BUCKETS = 1024


@methods
class Heap(NamedTuple):
    """A binary heap of `items` on their `fs`.

    An item is `~bucket`, or else a lone entry whose f hashed to a bucket that another f holds.
    Entries are numbered from 1, and each has its place in `nodes`, `gs` and `below`. `tops` has the
    newest entry of each bucket. The entries that are free again form a stack of their own.
    """

    tops: Array
    nodes: Array
    gs: Array
    below: Array
    counts: Array
    bucket_fs: Array
    fs: Array
    items: Array

    def has_room(self, entries: int) -> bool:
        fit = self.counts[LENGTH] + entries < len(self.nodes)
        return bool(fit & (self.counts[HEAPED] + entries < len(self.items)))

    def push(self, f: Any, g: Any, node: int) -> None:
        bucket = i64(min(f, 2**52) * 1021) & (_BUCKETS - 1)
        top = self.tops[u(bucket)]
        joins = (top == 0) | (self.bucket_fs[u(bucket)] == f)
        entry = self.new_entry(g, node, top if joins else 0)
        if joins:
            self.tops[u(bucket)], self.bucket_fs[u(bucket)] = entry, f
        if (top == 0) | (not joins):
            self.counts[HEAPED] += 1
            self.rise(self.counts[HEAPED] - 1, f, ~bucket if joins else entry)

    def peek(self) -> tuple[Any, Any, int]:
        """The least entry's f, g and node."""
        item = i64(self.items[0])
        entry = self.tops[u(~item)] if item < 0 else item
        return self.fs[0], self.gs[u(entry)], i64(self.nodes[u(entry)])

    def drop(self) -> None:
        """Remove the entry that `peek` gave."""
        item = i64(self.items[0])
        below = self.free_entry(self.tops[u(~item)] if item < 0 else item)
        if item < 0:
            self.tops[u(~item)] = below
        if not below:
            self.sink()

    def new_entry(self, g: Any, node: int, below: int) -> int:
        counts = self.counts
        entry: int = counts[FREE]
        if entry:
            counts[FREE] = self.below[u(entry)]
        else:
            counts[USED] += 1
            entry = counts[USED]
        self.nodes[u(entry)], self.gs[u(entry)], self.below[u(entry)] = node, g, below
        counts[LENGTH] += 1
        return entry

    def free_entry(self, entry: int) -> int:
        """Free an entry, and return the one below it."""
        below: int = self.below[u(entry)]
        self.below[u(entry)] = self.counts[FREE]
        self.counts[FREE] = entry
        self.counts[LENGTH] -= 1
        return below

    def sink(self) -> None:
        # The hole sinks to a leaf with no branch to mispredict; the last item seldom rises far.
        self.counts[HEAPED] -= 1
        last = self.counts[HEAPED]
        hole = 0
        while 2 * hole + 1 < last:
            child = 2 * hole + 1
            child += (self.fs[u(child + 1)] < self.fs[u(child)]) & (child + 1 < last)
            self.fs[u(hole)], self.items[u(hole)] = self.fs[u(child)], self.items[u(child)]
            hole = child
        self.rise(hole, self.fs[u(last)], i64(self.items[u(last)]))

    def rise(self, hole: int, f: Any, item: int) -> None:
        while hole and f <= self.fs[u((hole - 1) >> 1)]:
            above = (hole - 1) >> 1
            self.fs[u(hole)], self.items[u(hole)] = self.fs[u(above)], self.items[u(above)]
            hole = above
        self.fs[u(hole)], self.items[u(hole)] = f, item


class Frontier:
    """Owns the arrays that a kernel sees as `queue`. `room` is the most entries added at once."""

    def __init__(self, storage: Storage, room: int, g_type: DTypeLike, f_type: DTypeLike) -> None:
        self._storage = storage
        self._margin = 2 * room + 64
        length = 4 * room + 256
        self.queue = Heap(
            tops=np.zeros(_BUCKETS, np.int32),
            nodes=storage.zeros(length, np.int32),
            gs=storage.zeros(length, np.dtype(g_type)),
            below=storage.zeros(length, np.int32),
            counts=np.zeros(4, np.int64),
            bucket_fs=np.zeros(_BUCKETS, f_type),
            fs=storage.zeros(length, np.dtype(f_type)),
            items=storage.zeros(length, np.int32),
        )

    def make_room(self) -> None:
        """Double whichever arrays are nearly full."""
        for count, names in (LENGTH, ("nodes", "gs", "below")), (HEAPED, ("fs", "items")):
            for name in names:
                array = getattr(self.queue, name)
                if self.queue.counts[count] + self._margin >= len(array):
                    larger = self._storage.grown(array, 2 * len(array))
                    self.queue = self.queue._replace(**{name: larger})


def frontier_for(space: KernelSpace, storage: Storage, f: float, roots: list[int]) -> Frontier:
    """A frontier that holds the roots, at g = 0 and at this f."""
    f_type = np.float64 if space.real else np.int64
    frontier = Frontier(storage, space.fanout + 1, space.cost_type, f_type)
    for root in roots:
        frontier.make_room()
        frontier.queue.push(f, 0, root)
    return frontier
