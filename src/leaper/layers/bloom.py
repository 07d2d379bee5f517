"""A Bloom filter of states: it holds all that were put in it, and about one in 300 of the rest."""

import numpy as np

from leaper.jit.bits import Array, i64, signed, u
from leaper.jit.decorators import inlined, kernel

_GOLDEN = signed(0x9E3779B97F4A7C15)


def bloom_filter(states: int) -> Array:
    """An empty filter, with at least 32 bits for each of so many states."""
    return np.zeros(1 << (states // 2).bit_length(), np.int64)


NO_FILTER = bloom_filter(0)
"""A filter that holds nothing."""


@inlined
def _marks(bloom: Array, states: Array, first: int, width: int) -> tuple[int, int]:
    """The word of the filter that stands for the state at `first`, and two of its bits."""
    mixed = i64(0)
    for w in range(width):
        mixed = (mixed ^ states[u(first + w)]) * _GOLDEN
        mixed = (mixed ^ mixed >> 32) * _GOLDEN
    return mixed >> 20 & len(bloom) - 1, i64(1) << (mixed >> 52 & 63) | i64(1) << (mixed >> 58 & 63)


@inlined
def may_hold(bloom: Array, states: Array, first: int, width: int) -> bool:
    """False only if the state that begins at `first` was never put in."""
    word, bits = _marks(bloom, states, first, width)
    return (bloom[u(word)] & bits) == bits  # type: ignore[no-any-return]


@kernel
def put(bloom: Array, states: Array, width: int) -> None:
    """Put in states of `width` words, which lie end to end."""
    for first in range(0, len(states), width):
        word, bits = _marks(bloom, states, first, width)
        bloom[u(word)] |= bits
