"""The compiled form of each function in `leaper.jit.bits`."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import lower_builtin, type_callable

from leaper.jit import bits


def _instruction(twin: object, typer: Callable[..., Any], emit: Callable[..., Any]) -> None:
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

    type_callable(twin)(lambda _: typer)
    lower_builtin(twin, types.VarArg(types.Any))(lower)


def _of_word(word: Any) -> Any:
    return types.int64 if isinstance(word, types.Integer) else None


def _prefetch(builder: Any, data: Any, index: Any) -> None:
    address = builder.bitcast(builder.gep(data, [index]), cgutils.voidptr_t)
    shape = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
    function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
    for_reading, keep_cached, as_data = map(cgutils.int32_t, (0, 3, 1))
    builder.call(function, [address, for_reading, keep_cached, as_data])


def _no_unrolling(builder: Any) -> None:
    # An empty instruction, of a kind that LLVM may not copy into a loop's remainder.
    nothing = ir.InlineAsm(ir.FunctionType(ir.VoidType(), []), "", "", side_effect=True)
    builder.call(nothing, [], attrs=("convergent", "nounwind", "readnone"))


_instruction(bits.popcount, _of_word, lambda builder, word: builder.ctpop(word))
_instruction(bits.lowest_bit, _of_word, lambda builder, word: builder.cttz(word, cgutils.true_bit))
_instruction(bits.prefetch, lambda array, index: types.none, _prefetch)
_instruction(bits.no_unrolling, lambda: types.none, _no_unrolling)
