"""Priority queues of nodes: a ring of buckets where moves cost 1, and a heap of them for weights.

A bucket is a stack of the entries with one f. Newest first favours the larger g.
"""

from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, u
from leaper.jit.decorators import inlined, methods
from leaper.jit.interface import NEVER, KernelSpace
from leaper.jit.pacing import Storage

# The places in a queue's `counts`. LEAST is a ring's least f, and HEAPED a heap's length.
LENGTH, USED, FREE, LEAST, HEAPED = range(5)

_BUCKETS = 1024


@inlined
def _new_entry(queue: "Buckets | Heap", g: Any, node: int, below: int) -> int:
    """Entries are numbered from 1. Those that are free again form a stack of their own."""
    counts = queue.counts
    entry: int = counts[FREE]
    if entry:
        counts[FREE] = queue.below[u(entry)]
    else:
        counts[USED] += 1
        entry = counts[USED]
    queue.nodes[u(entry)], queue.gs[u(entry)], queue.below[u(entry)] = node, g, below
    counts[LENGTH] += 1
    return entry


@inlined
def _free_entry(queue: "Buckets | Heap", entry: int) -> int:
    """Free an entry, and return the one below it."""
    below: int = queue.below[u(entry)]
    queue.below[u(entry)], queue.counts[FREE] = queue.counts[FREE], entry
    queue.counts[LENGTH] -= 1
    return below


@methods
class Buckets(NamedTuple):
    """A ring of buckets, for a window of whole f.

    An f outside the window is moved into it. Both ways keep f a lower bound: the least f so far
    is one, and so is anything smaller than one.
    """

    tops: Array
    nodes: Array
    gs: Array
    below: Array
    counts: Array

    def has_room(self, entries: int) -> bool:
        return bool(self.counts[LENGTH] + entries < len(self.nodes))

    def push(self, f: Any, g: Any, node: int) -> None:
        if f < NEVER:
            least = self.counts[LEAST]
            bucket = min(max(f, least), least + _BUCKETS - 1) & (_BUCKETS - 1)
            self.tops[bucket] = _new_entry(self, g, node, self.tops[bucket])

    def peek(self) -> tuple[Any, Any, int]:
        """The least entry's f, g and node."""
        while not self.tops[self.counts[LEAST] & (_BUCKETS - 1)]:
            self.counts[LEAST] += 1
        entry = self.tops[self.counts[LEAST] & (_BUCKETS - 1)]
        return self.counts[LEAST], i64(self.gs[u(entry)]), i64(self.nodes[u(entry)])

    def drop(self) -> None:
        """Remove the entry that `peek` gave."""
        bucket = self.counts[LEAST] & (_BUCKETS - 1)
        self.tops[bucket] = _free_entry(self, self.tops[bucket])


@methods
class Heap(NamedTuple):
    """A binary heap of `items` on their `fs`. Where many nodes tie, it is small and seldom moves.

    An item is `~bucket`, or else a lone entry whose f hashed to a bucket that another f holds.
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
        return bool(self.counts[LENGTH] + entries < len(self.nodes))

    def push(self, f: Any, g: Any, node: int) -> None:
        bucket = i64(min(f, 2**52) * 1021) & (_BUCKETS - 1)
        top = self.tops[u(bucket)]
        joins = (top == 0) | (self.bucket_fs[u(bucket)] == f)
        entry = _new_entry(self, g, node, top if joins else 0)
        if joins:
            self.tops[u(bucket)], self.bucket_fs[u(bucket)] = entry, f
        if (top == 0) | (not joins):
            self.counts[HEAPED] += 1
            self.rise(self.counts[HEAPED] - 1, f, ~bucket if joins else entry)

    def peek(self) -> tuple[Any, Any, int]:
        item = i64(self.items[0])
        entry = self.tops[u(~item)] if item < 0 else item
        return self.fs[0], self.gs[u(entry)], i64(self.nodes[u(entry)])

    def drop(self) -> None:
        item = i64(self.items[0])
        below = _free_entry(self, self.tops[u(~item)] if item < 0 else item)
        if item < 0:
            self.tops[u(~item)] = below
        if not below:
            self.sink()

    def sink(self) -> None:
        # The hole sinks to a leaf with no branch to mispredict; the last item seldom rises far.
        self.counts[HEAPED] -= 1
        last, hole = self.counts[HEAPED], 0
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
    """Owns the arrays that a kernel sees as `queue`. It begins with the roots at g = 0."""

    queue: Buckets | Heap

    def __init__(self, space: KernelSpace, storage: Storage, f: float, roots: list[int]) -> None:
        self._storage, self._room = storage, space.fanout + 1
        length, number = 4 * self._room + 256 + len(roots), space.cost_type
        nodes, gs, below = (storage.zeros(length, kind) for kind in (np.int32, number, np.int32))
        self.queue = Buckets(np.zeros(_BUCKETS, np.int32), nodes, gs, below, np.zeros(5, np.int64))
        if space.weighted:
            heap = storage.zeros(length, number), storage.zeros(length, np.int32)
            self.queue = Heap(*self.queue, np.zeros(_BUCKETS, number), *heap)
        else:
            self.queue.counts[LEAST] = f
        for root in roots:
            self.queue.push(f, 0, root)

    def make_room(self) -> None:
        """Double the arrays if they are nearly full."""
        if not self.queue.has_room(2 * self._room + 64):
            heap = ("fs", "items") if isinstance(self.queue, Heap) else ()
            for name in ("nodes", "gs", "below", *heap):
                array = getattr(self.queue, name)
                larger = self._storage.grown(array, 2 * len(array))
                self.queue = self.queue._replace(**{name: larger})
