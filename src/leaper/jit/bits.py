"""Machine instructions that Numba lacks. Each has a Python twin for `NUMBA_DISABLE_JIT=1`."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

Array = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])

u: Any = np.uint64
"""`array[u(i)]` skips the test for a negative index."""

i64: Any = np.int64
"""Widens a value read from a narrow or unsigned array, so that arithmetic stays in int64."""

_WORD = 2**64 - 1


def _instruction(typer: Callable[..., Any], emit: Callable[..., Any]) -> Callable[[F], F]:
    """Compile calls of a function to what `emit` builds from the arguments, in their place.

    `typer` gives the result's type. `emit` gets an array as a pointer, and an integer as 64 bits.
    """

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        operands = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else context.cast(builder, value, kind, types.int64)
            for kind, value in zip(signature.args, values, strict=True)
        ]
        result = emit(builder, *operands)
        return context.get_dummy_value() if signature.return_type == types.none else result

    def register(twin: F) -> F:
        type_callable(twin)(lambda _: typer)
        lower_builtin(twin, types.VarArg(types.Any))(lower)
        return twin

    return register


def _of_word(word: Any) -> Any:
    return types.int64 if isinstance(word, types.Integer) else None


@_instruction(_of_word, lambda builder, word: builder.ctpop(word))
def popcount(word: int) -> int:
    """The number of set bits."""
    return (int(word) & _WORD).bit_count()


@_instruction(_of_word, lambda builder, word: builder.cttz(word, cgutils.true_bit))
def lowest_bit(word: int) -> int:
    """The place of the lowest set bit of a word that is not 0."""
    return (int(word) & -int(word)).bit_length() - 1


def _prefetch(builder: Any, data: Any, index: Any) -> None:
    address = builder.bitcast(builder.gep(data, [index]), cgutils.voidptr_t)
    shape = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
    function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
    for_reading, keep_cached, as_data = map(cgutils.int32_t, (0, 3, 1))
    builder.call(function, [address, for_reading, keep_cached, as_data])


@_instruction(lambda array, index: types.none, _prefetch)
def prefetch(array: Array, index: int) -> None:
    """Start fetching `array[index]` into the processor's cache."""


def _no_unrolling(builder: Any) -> None:
    # An empty instruction, of a kind that LLVM may not copy into a loop's remainder.
    nothing = ir.InlineAsm(ir.FunctionType(ir.VoidType(), []), "", "", side_effect=True)
    builder.call(nothing, [], attrs=("convergent", "nounwind", "readnone"))


@_instruction(lambda: types.none, _no_unrolling)
def no_unrolling() -> None:
    """Keep the compiler from unrolling or vectorising the loop that this is in.

    For a short loop, that would only lengthen compiling and add branches that are hard to predict.
    """


def signed(word: int) -> int:
    """The int64 with the same 64 bits."""
    return word - 2**64 if word >= 2**63 else word
