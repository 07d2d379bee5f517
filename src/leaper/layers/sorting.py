"""Quicksort in vectors.

NumPy's own is as fast on most processors. But with AVX-512 it compresses vectors straight into
memory, which some do so slowly that sorting would take a quarter of a layered search's time.
"""

import numpy as np

from leaper.jit.bits import Array, lowest_bit, no_unrolling, u
from leaper.jit.decorators import inlined, kernel
from leaper.jit.lanes import append, full, load, store, where
from leaper.jit.pacing import prepare
from leaper.runtime.budget import Budget

_LANES = 8

_SHORT = 32
"""A range of at most so many words is sorted by counting, for each, the words that are less."""

_FEWEST = 2**14
"""For fewer keys than this, the kernel would not repay compiling it."""


def sort(keys: Array) -> None:
    """Sort an array in place. It may take as much memory again while it does."""
    if keys.dtype != np.int64 or len(keys) < _FEWEST:
        keys.sort()
        return
    quicksort(keys, np.empty(len(keys) + 2 * _SHORT, np.int64), np.empty(128, np.int64))


def prepare_to_sort(budget: Budget, count: int) -> None:
    """Compile the kernel with the clock stopped, if sorting so many keys would use it."""
    if count >= _FEWEST:
        prepare(budget, quicksort, *np.zeros((3, 1), np.int64))


@kernel
def quicksort(words: Array, spare: Array, stack: Array) -> None:
    """Sort `words`. `spare` is longer by `2 * _SHORT`, and `stack` has room for 64 ranges."""
    low, high, top, random = 0, len(words), 0, 1
    while True:
        while high - low > _SHORT:
            # The pivot is the median of three words taken at random, so that no order is slow.
            random = random * 48271 & 2**31 - 1
            at, third = low + (random * ((high - low) // 3) >> 31), (high - low) // 3
            a, b, c = words[u(at)], words[u(at + third)], words[u(at + 2 * third)]
            a, b = (a, b) if a < b else (b, a)
            pivot = a if c < a else b if b < c else c
            middle = _partition(words, low, high, pivot, spare)
            if middle == high:  # The pivot is the greatest, so set aside the words equal to it.
                high = low if pivot == -(2**63) else _partition(words, low, high, pivot - 1, spare)
            elif middle - low < high - middle:  # The longer part waits, so the stack stays short.
                stack[u(top)], stack[u(top + 1)], high, top = middle, high, middle, top + 2
            else:
                stack[u(top)], stack[u(top + 1)], low, top = low, middle, middle, top + 2
        _sort_short(words, low, high - low, spare)
        if not top:
            return
        top -= 2
        low, high = stack[u(top)], stack[u(top + 1)]


@inlined
def _partition(words: Array, low: int, high: int, pivot: int, spare: Array) -> int:
    """Move the words that are above the pivot to the range's end, and return where they begin."""
    middle, above, whole = low, 0, high - (high - low) % _LANES
    for i in range(low, whole, _LANES):
        no_unrolling()
        vector = load(words, i, _LANES)
        middle = append(words, middle, vector, vector <= pivot)
        above = append(spare, above, vector, vector > pivot)
    for i in range(whole, high):
        no_unrolling()
        words[u(middle)] = spare[u(above)] = word = words[u(i)]
        middle, above = middle + (word <= pivot), above + (word > pivot)
    for i in range(above):
        words[u(middle + i)] = spare[u(i)]
    return middle


@inlined
def _sort_short(words: Array, low: int, count: int, spare: Array) -> None:
    for i in range(count):
        spare[u(i)] = words[u(low + i)]
    vector = load(spare, 0, _SHORT)
    ranks, free = full(vector, 0), -1
    for i in range(count):
        no_unrolling()
        ranks = where(vector > spare[u(i)], ranks + 1, ranks)
    store(spare, _SHORT, ranks)
    for i in range(count):  # Equal words have one rank, so each takes the next free place.
        no_unrolling()
        place = lowest_bit(free & -1 << spare[u(_SHORT + i)])
        words[u(low + place)], free = spare[u(i)], free ^ 1 << place
