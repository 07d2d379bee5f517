"""Machine instructions that Numba lacks.

Each function's body is its Python twin, for `NUMBA_DISABLE_JIT=1`. What a kernel gets in its place
is in `compiler/instructions.py`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

u: Any = np.uint64
"""`array[u(i)]` skips the test for a negative index."""

i64: Any = np.int64
"""Widens a value read from a narrow or unsigned array, so that arithmetic stays in int64."""

_WORD = 2**64 - 1


def popcount(word: int) -> int:
    """The number of set bits."""
    return (int(word) & _WORD).bit_count()


def lowest_bit(word: int) -> int:
    """The place of the lowest set bit of a word that is not 0."""
    return (int(word) & -int(word)).bit_length() - 1


def prefetch(array: Array, index: int) -> None:
    """Start fetching `array[index]` into the processor's cache."""


def no_unrolling() -> None:
    """Keep the compiler from unrolling or vectorising the loop that this is in.

    For a short loop, that would only lengthen compiling and add branches that are hard to predict.
    """


def signed(word: int) -> int:
    """The int64 with the same 64 bits."""
    return word - 2**64 if word >= 2**63 else word
