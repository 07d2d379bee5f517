"""Priority queues that sort squares only into buckets of f, and hand them out in batches.

An entry's key is the number of its bucket. Within a bucket the newest entries leave first.
"""

from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, u
from leaper.jit.decorators import methods
from leaper.jit.pacing import Storage
from leaper.kernels.structures.frontier import LENGTH, Heap

RING_BUCKETS = 1024
_PAGE = 32
# The places in a ring's `counts`.
_KEY, _FREE_PAGE, _PAGES_USED, _PAGES_HELD = range(4)


class Batch(NamedTuple):
    """Some squares, each with a cost g."""

    squares: Array
    gs: Array


@methods
class BucketRing(NamedTuple):
    """Dial's ring of buckets, for keys that stay close together.

    A bucket is a stack of pages of entries. `tops` has the index just past each bucket's newest
    entry, or 0, and `below` has what that was before each page was added. A key outside the ring
    is moved into it, which leaves it a lower bound.
    """

    tops: Array
    squares: Array
    gs: Array
    below: Array
    counts: Array

    def has_room(self, entries: int) -> bool:
        return bool(self.counts[_PAGES_HELD] + entries < len(self.below))

    def enqueue(self, key: float, g: Any, square: int) -> None:
        counts = self.counts
        ahead = max(0, min(i64(key) - counts[_KEY], RING_BUCKETS - 1))
        bucket = u((counts[_KEY] + ahead) & (RING_BUCKETS - 1))
        top = i64(self.tops[bucket])
        if not top & (_PAGE - 1):
            page = counts[_FREE_PAGE]
            if page:
                counts[_FREE_PAGE] = self.below[u(page)]
            else:
                page = counts[_PAGES_USED] = counts[_PAGES_USED] + 1
            counts[_PAGES_HELD] += 1
            self.below[u(page)], top = top, page * _PAGE
        self.squares[u(top)], self.gs[u(top)], self.tops[bucket] = square, g, top + 1

    def least_key(self) -> float:
        """The key of the first bucket that has entries, or infinity."""
        if not self.counts[_PAGES_HELD]:
            return np.inf
        key = self.counts[_KEY]
        while not self.tops[u(key & (RING_BUCKETS - 1))]:
            key += 1
        self.counts[_KEY] = key
        return float(key)

    def dequeue(self, field: Array, batch: Batch, most: int) -> int:
        """Remove up to `most` entries of the least key, and keep those whose g is up to date."""
        counts, count = self.counts, 0
        bucket = u(counts[_KEY] & (RING_BUCKETS - 1))
        top = i64(self.tops[bucket])
        page = u(top - 1) // u(_PAGE)
        rest = max(top - most, i64(page) * _PAGE)
        for entry in range(rest, top):
            square, g = self.squares[u(entry)], self.gs[u(entry)]
            batch.squares[u(count)], batch.gs[u(count)] = square, g
            count += g == field[u(square)]
        if not rest & (_PAGE - 1):
            rest, self.below[page], counts[_FREE_PAGE] = self.below[page], counts[_FREE_PAGE], page
            counts[_PAGES_HELD] -= 1
        self.tops[bucket] = rest
        return count


@methods
class BucketHeap(NamedTuple):
    """The same queue as a heap of buckets, for costs of any range."""

    heap: Heap

    def has_room(self, entries: int) -> bool:
        return self.heap.has_room(entries)

    def enqueue(self, key: float, g: Any, square: int) -> None:
        self.heap.push(np.floor(key), g, square)

    def least_key(self) -> float:
        return float(self.heap.fs[0]) if self.heap.counts[LENGTH] else np.inf

    def dequeue(self, field: Array, batch: Batch, most: int) -> int:
        key, count = self.least_key(), 0
        while count < most and self.least_key() == key:
            _, g, square = self.heap.peek()
            self.heap.drop()
            batch.squares[u(count)], batch.gs[u(count)] = square, g
            count += g == field[u(square)]
        return count


class BucketFrontier:
    """Owns the arrays that a kernel sees as `queue`.

    `key` is the first entry's, `key_range` bounds how far apart the keys usually are, and `room` is
    what one batch may add.
    """

    queue: BucketRing | BucketHeap

    def __init__(
        self, storage: Storage, g_type: Any, key: float, key_range: float, room: int
    ) -> None:
        self._storage = storage
        tops, counts = np.zeros(RING_BUCKETS, np.int32), np.zeros(5, np.int64)
        length, zeros = 2 * room + 256, storage.zeros
        if key_range < RING_BUCKETS:
            entries = zeros(length * _PAGE, np.int32), zeros(length * _PAGE, g_type)
            self.queue = BucketRing(tops, *entries, zeros(length, np.int32), counts)
            counts[_KEY] = key
        else:
            squares, below, items = (zeros(length, np.int32) for _ in range(3))
            keys = np.zeros(RING_BUCKETS), zeros(length, np.float64)
            heap = Heap(tops, squares, zeros(length, g_type), below, counts, *keys, items)
            self.queue = BucketHeap(heap)

    def make_room(self) -> None:
        """Double the arrays."""
        if isinstance(self.queue, BucketRing):
            self.queue = self._doubled(self.queue, "squares", "gs", "below")
        else:
            names = "nodes", "gs", "below", "fs", "items"
            self.queue = BucketHeap(self._doubled(self.queue.heap, *names))

    def _doubled(self, queue: Any, *names: str) -> Any:
        arrays = {name: getattr(queue, name) for name in names}
        larger = {name: self._storage.grown(old, 2 * len(old)) for name, old in arrays.items()}
        return queue._replace(**larger)
