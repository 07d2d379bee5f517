"""Priority queues that sort squares only into buckets of f, and hand them out in batches.

An entry's key is the number of its bucket. Within a bucket the newest entries leave first.
"""

from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, u
from leaper.jit.decorators import methods
from leaper.jit.pacing import Storage
from leaper.kernels.structures.frontier import LENGTH, Frontier, Heap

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
            self.below[u(page)] = top
            top = page * _PAGE
        self.squares[u(top)], self.gs[u(top)] = square, g
        self.tops[bucket] = top + 1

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
        counts = self.counts
        count = 0
        bucket = u(counts[_KEY] & (RING_BUCKETS - 1))
        top = i64(self.tops[bucket])
        page = u(top - 1) // u(_PAGE)
        rest = max(top - most, i64(page) * _PAGE)
        for entry in range(rest, top):
            square, g = self.squares[u(entry)], self.gs[u(entry)]
            batch.squares[u(count)], batch.gs[u(count)] = square, g
            count += g == field[u(square)]
        if not rest & (_PAGE - 1):
            rest = self.below[page]
            self.below[page] = counts[_FREE_PAGE]
            counts[_FREE_PAGE] = page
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
        key = self.least_key()
        count = 0
        while count < most and self.least_key() == key:
            _, g, square = self.heap.peek()
            self.heap.drop()
            batch.squares[u(count)], batch.gs[u(count)] = square, g
            count += g == field[u(square)]
        return count


class RingFrontier:
    """Owns the arrays of a `BucketRing`. `room` is the most entries that one batch may add."""

    def __init__(self, storage: Storage, room: int, g_type: np.dtype, first_key: float) -> None:
        self._storage = storage
        pages = 2 * room + 256
        self.queue = BucketRing(
            tops=np.zeros(RING_BUCKETS, np.int32),
            squares=storage.zeros(pages * _PAGE, np.int32),
            gs=storage.zeros(pages * _PAGE, g_type),
            below=storage.zeros(pages, np.int32),
            counts=np.zeros(4, np.int64),
        )
        self.queue.counts[_KEY] = first_key

    def make_room(self) -> None:
        """Double the arrays."""
        for name in ("squares", "gs", "below"):
            array = getattr(self.queue, name)
            self.queue = self.queue._replace(**{name: self._storage.grown(array, 2 * len(array))})


class HeapFrontier:
    """The general frontier, which a kernel sees as a `BucketHeap`."""

    def __init__(self, storage: Storage, room: int, g_type: np.dtype) -> None:
        self._frontier = Frontier(storage, room, g_type, np.float64)

    @property
    def queue(self) -> BucketHeap:
        """The queue, in the form that a kernel takes."""
        return BucketHeap(self._frontier.queue)

    def make_room(self) -> None:
        """Double whichever arrays are nearly full."""
        self._frontier.make_room()
