"""Machine instructions that Numba lacks. Each has a Python twin for `NUMBA_DISABLE_JIT=1`."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, overload
from numpy.typing import NDArray

Array = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])

u: Any = np.uint64
"""`array[u(i)]` skips the test for a negative index."""

i64: Any = np.int64
"""Widens a value read from a narrow or unsigned array, so that arithmetic stays in int64."""

_WORD = 2**64 - 1


def _unary(emit: Callable[[Any, Any], Any]) -> Callable[[F], F]:
    """Compile a function of one word to the instruction that `emit` builds."""

    @intrinsic  # type: ignore[untyped-decorator]
    def instruction(context: Any, word: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, values: emit(builder, *values)

    def register(twin: F) -> F:
        overload(twin, inline="always", strict=False)(lambda word: lambda word: instruction(word))
        return twin

    return register


@_unary(lambda builder, word: builder.ctpop(word))
def popcount(word: int) -> int:
    """The number of set bits."""
    return (int(word) & _WORD).bit_count()


@_unary(lambda builder, word: builder.cttz(word, cgutils.true_bit))
def lowest_bit(word: int) -> int:
    """The place of the lowest set bit of a word that is not 0."""
    return (int(word) & -int(word)).bit_length() - 1


def prefetch(array: Array, index: int) -> None:
    """Start fetching `array[index]` into the processor's cache."""


@intrinsic  # type: ignore[untyped-decorator]
def _prefetch(context: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        address = builder.bitcast(builder.gep(data, [values[1]]), cgutils.voidptr_t)
        shape = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        for_reading, keep_cached, as_data = map(cgutils.int32_t, (0, 3, 1))
        builder.call(function, [address, for_reading, keep_cached, as_data])
        return context.get_dummy_value()

    return types.none(array, types.int64), emit


overload(prefetch, inline="always", strict=False)(
    lambda array, index: lambda array, index: _prefetch(array, index)
)


def signed(word: int) -> int:
    """The int64 with the same 64 bits."""
    return word - 2**64 if word >= 2**63 else word
