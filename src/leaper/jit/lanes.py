"""A vector of integers for kernels, so that one instruction works on many states.

Operators act on each lane, and an integer operand stands for itself in every lane. A comparison
is signed, and gives all ones where it holds and 0 elsewhere. Unlike an integer's, `>>` shifts in
zeros. A shift by the lane's width or more gives 0.

Each function's body is its Python twin, for `NUMBA_DISABLE_JIT=1`. What a kernel gets in its place
is in `compiler/vectors.py`.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from leaper.jit.bits import Array


def _twin(compute: Callable[[Any, Any], Any]) -> Callable[[Any, Any], "Lanes"]:
    def apply(x: "Lanes", y: "Lanes | int") -> "Lanes":
        result = compute(x.values, full(x, y).values)
        return Lanes(-result.astype(x.values.dtype) if result.dtype == bool else result)

    return apply


def _shift_right(x: Array, y: Array) -> Any:
    return (x.view(f"u{x.itemsize}") >> y.view(f"u{x.itemsize}")).view(x.dtype)


class Lanes:
    """The Python twin of a vector. Its `values` are signed integers of one width."""

    __array_ufunc__ = None  # A NumPy integer on the left then leaves the operation to this class.

    def __init__(self, values: Array) -> None:
        self.values = values

    __and__, __or__, __xor__ = _twin(operator.and_), _twin(operator.or_), _twin(operator.xor)
    __add__, __sub__, __mul__ = _twin(operator.add), _twin(operator.sub), _twin(operator.mul)
    __rand__, __ror__, __rxor__, __radd__, __rmul__ = __and__, __or__, __xor__, __add__, __mul__
    __lshift__, __rlshift__ = _twin(operator.lshift), _twin(lambda x, y: y << x)
    __rshift__, __rrshift__ = _twin(_shift_right), _twin(lambda x, y: _shift_right(y, x))
    __rsub__ = _twin(lambda x, y: y - x)
    __lt__, __le__ = _twin(operator.lt), _twin(operator.le)
    __gt__, __ge__ = _twin(operator.gt), _twin(operator.ge)
    __eq__, __ne__ = _twin(operator.eq), _twin(operator.ne)  # type: ignore[assignment]

    def __invert__(self) -> "Lanes":
        return Lanes(~self.values)

    def __neg__(self) -> "Lanes":
        return Lanes(-self.values)

    def __bool__(self) -> bool:
        raise TypeError("a vector is neither true nor false: use some()")


def best_count(array: Array) -> int:
    """How many items to take at once, as a constant: 32 if two registers hold them, or else 16."""
    return 16


def load(array: Array, at: int, count: int) -> Lanes:
    """So many items from `at`, in lanes as wide as they are. `count` is a constant power of 2.

    A read-only array must not change while the kernel runs, here or in `look_up`.
    """
    return Lanes(array[np.arange(at, at + count)].view(f"i{array.itemsize}"))


def store(array: Array, at: int, x: Lanes) -> None:
    """Write the lanes from `at`, with the width of the array's items."""
    array[np.arange(at, at + len(x.values))] = x.values.astype(array.dtype)


def gather(array: Array, index: Lanes) -> Lanes:
    """`array[index]` in each lane, as wide as the wider of them. Every index must be valid."""
    if index.values.min() < 0:
        raise IndexError("negative index")
    return Lanes(array[index.values].astype(f"i{max(array.itemsize, index.values.itemsize)}"))


def full(like: Lanes, value: Lanes | int) -> Lanes:
    """A vector of the same type as `like`, with `value` in every lane."""
    if isinstance(value, Lanes):
        return Lanes(value.values.astype(like.values.dtype, casting="no"))
    return Lanes(np.full(len(like.values), int(value) % 2**64, np.uint64).astype(like.values.dtype))


def lane_numbers(like: Lanes) -> Lanes:
    """0, 1, 2 and so on, in a vector of the same type."""
    return Lanes(np.arange(len(like.values), dtype=like.values.dtype))


def width(x: Lanes) -> int:
    """The bits in one lane, as a constant."""
    return 8 * x.values.itemsize


def resize(x: Lanes, bits: int) -> Lanes:
    """The lanes cut, or extended with their sign, to a constant number of bits."""
    return Lanes(x.values.astype(f"i{bits // 8}"))


def where(mask: Lanes, x: Lanes | int, y: Lanes | int) -> Lanes:
    """`x` in the lanes where `mask` is not 0, and `y` in the others."""
    like = next(each for each in (x, y, mask) if isinstance(each, Lanes))
    return Lanes(np.where(mask.values, full(like, x).values, full(like, y).values))


def minimum(x: Lanes, y: Lanes | int) -> Lanes:
    """The smaller in each lane."""
    return where(x < y, x, y)


def rotate(x: Lanes, by: Lanes | int) -> Lanes:
    """Each lane's bits turned to the left, by so many places modulo its width."""
    by = full(x, by) & width(x) - 1
    return x << by | x >> width(x) - by


def popcount(x: Lanes) -> Lanes:
    """The number of set bits in each lane."""
    return Lanes(np.bitwise_count(x.values.view(f"u{x.values.itemsize}")).astype(x.values.dtype))


def lowest_bit(x: Lanes) -> Lanes:
    """The place of each lane's lowest set bit, or the lane's width if it is 0."""
    return popcount(~x & x - 1)


def bitmask(x: Lanes) -> int:
    """An integer with bit `i` set if lane `i` is not 0."""
    return sum(1 << int(i) for i in np.flatnonzero(x.values))


def some(x: Lanes) -> bool:
    """Whether any lane is not 0."""
    return bool(x.values.any())


def total(x: Lanes) -> int:
    """The sum of the lanes, which must fit in one."""
    return int(x.values.sum(dtype=x.values.dtype))


def least(x: Lanes) -> int:
    """The smallest of the lanes."""
    return int(x.values.min())


def append(array: Array, at: int, x: Lanes, wanted: Lanes) -> int:
    """Write the lanes where `wanted` is not 0 side by side from `at`, and return where they end.

    There must be room for all the lanes, since it may write anything in the rest of that.
    """
    store(array, at, Lanes(x.values[np.argsort(wanted.values == 0, kind="stable")]))
    return at + int(np.count_nonzero(wanted.values))


def look_up(array: Array, at: int, size: int, index: Lanes) -> Lanes:
    """`array[at + index % size]` in each lane: a quicker `gather` for a small table.

    `size` is a constant power of 2, and the lanes are as wide as the array's items.
    """
    return gather(array[np.arange(at, at + size)], index & size - 1)
