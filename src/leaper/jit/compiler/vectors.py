"""The compiled form of each operation in `leaper.jit.lanes`.

It is LLVM's portable vector code, which becomes AVX-512, AVX2, NEON or plain instructions. Only
`append` and `look_up` also have forms for one instruction set.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, models, register_model, type_callable

from leaper.jit import lanes


class _LanesType(types.Type):  # type: ignore[misc]
    """The Numba type of `count` lanes of `bits` bits each."""

    def __init__(self, bits: int, count: int) -> None:
        self.bits, self.count = bits, count
        super().__init__(f"Lanes{bits}x{count}")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _LanesType) -> None:
        super().__init__(manager, kind, _vector(kind.bits, kind.count))


def _register_bits() -> int:
    """512 when compiling for AVX-512, 256 for AVX2, and 0 for any other processor."""
    features = cpu_target.target_context.codegen().magic_tuple()[2].split(",")
    return 512 if "+avx512f" in features else 256 if "+avx2" in features else 0


def _vector(bits: int, count: int) -> Any:
    return ir.VectorType(ir.IntType(bits), count)


class _Emitter:
    """Writes the LLVM code of one operation. It has all the methods of LLVM's builder too."""

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any) -> None:
        self._builder, self._array = builder, signature.args[0]
        self.result = context.get_value_type(signature.return_type)
        self.constant = getattr(signature.return_type, "literal_value", None)
        self.constants = [getattr(kind, "literal_value", None) for kind in signature.args]
        self.operands = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else value
            if isinstance(kind, _LanesType)
            else context.cast(builder, value, kind, types.int64)
            for kind, value in zip(signature.args, values, strict=True)
        ]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._builder, name)

    def intrinsic(self, name: str, result: Any, *values: Any) -> Any:
        """Call an LLVM intrinsic. A `{}` in its name stands for the type of the first value."""
        first, shape = values[0].type, ir.FunctionType(result, [value.type for value in values])
        name = f"llvm.{name}".format(f"v{first.count}{first.element}")
        return self.call(cgutils.get_or_insert_function(self.module, shape, name), values)

    def spread(self, value: Any) -> Any:
        """An integer in every lane of the result's type. A vector stays as it is."""
        if isinstance(value.type, ir.VectorType):
            return value
        vector = self.result
        first = self.insert_element(vector(None), self.trunc(value, vector.element), _INT(0))
        return self.shuffle_vector(first, first, _vector(32, vector.count)(None))

    def resize(self, x: Any, bits: int, signed: bool = False) -> Any:
        """The same lanes with another width."""
        if x.type.element.width == bits:
            return x
        extend = self.sext if signed else self.zext
        change = extend if x.type.element.width < bits else self.trunc
        return change(x, _vector(bits, x.type.count))

    def part(self, x: Any, low: int, count: int) -> Any:
        """So many of the lanes, from lane `low`."""
        return self.shuffle_vector(x, x, _vector(32, count)(list(range(low, low + count))))

    def join(self, parts: list[Any]) -> Any:
        """The lanes of all these vectors, in order."""
        if len(parts) == 1:
            return parts[0]
        low, high = self.join(parts[: len(parts) // 2]), self.join(parts[len(parts) // 2 :])
        count = 2 * low.type.count
        return self.shuffle_vector(low, high, _vector(32, count)(list(range(count))))

    def nonzero(self, x: Any) -> Any:
        """One bit for each lane."""
        return self.icmp_unsigned("!=", x, x.type(None))

    def bitmask(self, x: Any) -> Any:
        """The same bits as an int64."""
        return self.zext(self.bitcast(self.nonzero(x), ir.IntType(x.type.count)), _WORD)

    def read(self, data: Any, at: Any, vector: Any) -> Any:
        """A vector from an array, at any alignment."""
        x = self.load(self.bitcast(self.gep(data, [at]), vector.as_pointer()), align=1)
        if not self._array.mutable:  # A read-only table can then stay in registers through a loop.
            x.set_metadata("invariant.load", self.module.add_metadata([]))
        return x

    def write(self, data: Any, at: Any, x: Any) -> Any:
        """Put a vector into an array, at any alignment."""
        self.store(x, self.bitcast(self.gep(data, [at]), x.type.as_pointer()), align=1)

    def stored(self, x: Any) -> Any:
        """The lanes with the width of the array's items."""
        return self.resize(x, self._array.dtype.bitwidth, signed=True)

    def gather(self, data: Any, index: Any) -> Any:
        """Each lane's item of the array."""
        count, bits = index.type.count, self._array.dtype.bitwidth
        items = _vector(bits, count)
        pointers = self.gep(data, [_INT(0)])  # llvmlite refuses a vector here, unlike LLVM.
        pointers.indices, pointers.type = [index], ir.VectorType(data.type, count)
        every_lane, name = _vector(1, count)(1), f"masked.gather.v{count}i{bits}.v{count}p0"
        found = self.intrinsic(name, items, pointers, _INT(1), every_lane, items(None))
        return self.resize(found, self.result.element.width, self._array.dtype.signed)


_INT, _WORD = ir.IntType(32), ir.IntType(64)


def _compiled(
    twin: object, typer: Callable[..., Any], emit: Callable[..., Any], *forms: Any
) -> None:
    """Give a function its compiled form, which unlike a jitted helper costs nothing to compile.

    `typer` gives the result's type from the arguments', and `emit` takes a builder and operands.
    """

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        b = _Emitter(context, builder, signature, values)
        return emit(b, *b.operands) or context.get_dummy_value()

    type_callable(twin)(lambda _: typer)
    for form in forms or [[types.VarArg(types.Any)]]:
        lower_builtin(twin, *form)(lower)


def _same(x: Any) -> Any:
    return x if isinstance(x, _LanesType) else None


def _common(x: Any, y: Any) -> Any:
    """The type of two vectors that are alike, or of a vector and an integer."""
    kinds = {kind for kind in (x, y) if not isinstance(kind, types.Integer)}
    return _same(kinds.pop()) if len(kinds) == 1 else None


def _binary(emit: Callable[..., Any], *functions: Any) -> None:
    forms = (_LanesType, _LanesType), (_LanesType, types.Integer), (types.Integer, _LanesType)
    for function in functions:
        _compiled(function, _common, lambda b, x, y: emit(b, b.spread(x), b.spread(y)), *forms)


def _shift(b: _Emitter, name: str, x: Any, by: Any) -> Any:
    within = b.icmp_unsigned("<", by, by.type(by.type.element.width))
    return b.select(within, getattr(b, name)(x, by), x.type(None))


for _name in "and_", "or_", "xor", "add", "sub", "mul":
    _both = getattr(operator, _name), getattr(operator, "i" + _name.rstrip("_"))
    _binary(getattr(ir.IRBuilder, _name), *_both)
_binary(lambda b, x, y: _shift(b, "shl", x, y), operator.lshift, operator.ilshift)
_binary(lambda b, x, y: _shift(b, "lshr", x, y), operator.rshift, operator.irshift)
for _name, _sign in {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
    _binary(lambda b, x, y, s=_sign: b.sext(b.icmp_signed(s, x, y), x.type), vars(operator)[_name])
_compiled(operator.invert, _same, lambda b, x: b.not_(x), [_LanesType])
_compiled(operator.neg, _same, lambda b, x: b.sub(x.type(None), x), [_LanesType])


def _loaded(array: Any, at: Any, count: Any) -> Any:
    known = isinstance(count, types.IntegerLiteral)
    return _LanesType(array.dtype.bitwidth, count.literal_value) if known else None


def _resized(x: Any, bits: Any) -> Any:
    known = isinstance(bits, types.IntegerLiteral)
    return _LanesType(bits.literal_value, x.count) if known else None


def _gathered(array: Any, index: Any) -> Any:
    return _LanesType(max(array.dtype.bitwidth, index.bits), index.count)


def _best_count(array: Any) -> Any:
    return types.IntegerLiteral(32 if 2 * _register_bits() >= 32 * array.dtype.bitwidth else 16)


def _reduce(twin: object, name: str) -> None:
    _compiled(
        twin,
        lambda x: types.int64,
        lambda b, x: b.sext(b.intrinsic(f"vector.reduce.{name}.{{}}", x.type.element, x), _WORD),
    )


def _compress(b: _Emitter, x: Any, wanted: Any) -> Any:
    """One x86 register with its wanted lanes moved to the front."""
    if _register_bits() == 512:
        return b.intrinsic("x86.avx512.mask.compress.{}", x.type, x, x, b.nonzero(wanted))
    # AVX2 can only permute 32-bit lanes, so a table has the permutation for each mask.
    name, size = f"compress{x.type.count}", 8 // x.type.count
    if name not in b.module.globals:
        masks = range(2**x.type.count)
        unwanted = [[~mask >> i // size & 1 for i in range(8)] for mask in masks]
        content = cgutils.make_bytearray(np.argsort(unwanted, kind="stable").astype("u1").tobytes())
        cgutils.global_constant(b.module, name, content)
    table = b.bitcast(b.module.globals[name], _WORD.as_pointer())
    order = b.resize(b.read(table, b.bitmask(wanted), _vector(8, 8)), 32)
    return b.intrinsic("x86.avx2.permd", order.type, b.bitcast(x, order.type), order)


def _append(b: _Emitter, data: Any, at: Any, x: Any, wanted: Any) -> Any:
    x = b.stored(x)
    bits, count = x.type.element.width, x.type.count
    step = _register_bits() // bits if bits >= 32 and 0 < _register_bits() <= bits * count else 1
    for low in range(0, count, step):
        part, kept = b.part(x, low, step), b.part(wanted, low, step)
        b.write(data, at, _compress(b, part, kept) if step > 1 else part)
        at = b.add(at, b.ctpop(b.bitmask(kept)))
    return at


def _permute(b: _Emitter, data: Any, low: int, size: int, index: Any) -> Any:
    """Look up one x86 register of indices in `size` entries from `low`, held in registers too."""
    vector, count = index.type, index.type.count
    if size <= count and _register_bits() == 256:
        return b.intrinsic("x86.avx2.permd", vector, b.read(data, _WORD(low), vector), index)
    if size <= 2 * count and _register_bits() == 512:
        first, second = (b.read(data, _WORD(low + at % size), vector) for at in (0, count))
        name = f"x86.avx512.vpermi2var.{'d' if count == 16 else 'q'}.512"
        return b.intrinsic(name, vector, first, index, second)
    lower, upper = (_permute(b, data, low + at, size // 2, index) for at in (0, size // 2))
    return b.select(b.nonzero(b.and_(index, vector(size // 2))), upper, lower)


def _look_up(b: _Emitter, data: Any, at: Any, size: Any, index: Any) -> Any:
    data, size, bits = b.gep(data, [at]), b.constants[2], index.type.element.width
    step = _register_bits() // bits
    permutes = (_register_bits(), bits) in ((512, 32), (512, 64), (256, 32))
    if not (permutes and step <= min(size, index.type.count) and size <= 8 * step):
        return b.gather(data, b.and_(index, index.type(size - 1)))
    parts = (b.part(index, low, step) for low in range(0, index.type.count, step))
    return b.join([_permute(b, data, 0, size, part) for part in parts])


def _looked_up(array: Any, at: Any, size: Any, index: Any) -> Any:
    known = isinstance(size, types.IntegerLiteral)
    return index if known and array.dtype.bitwidth == index.bits else None


_compiled(lanes.best_count, _best_count, lambda b, _: _WORD(b.constant))
_compiled(lanes.load, _loaded, lambda b, data, at, _: b.read(data, at, b.result))
_compiled(
    lanes.store,
    lambda array, at, x: types.none,
    lambda b, data, at, x: b.write(data, at, b.stored(x)),
)
_compiled(lanes.gather, _gathered, lambda b, data, index: b.gather(data, index))
_compiled(lanes.full, lambda like, value: _same(like), lambda b, _, value: b.spread(value))
_compiled(lanes.lane_numbers, _same, lambda b, like: like.type(list(range(like.type.count))))
_compiled(lanes.width, lambda x: types.IntegerLiteral(x.bits), lambda b, _: _WORD(b.constant))
_compiled(lanes.resize, _resized, lambda b, x, _: b.resize(x, b.result.element.width, signed=True))
_compiled(
    lanes.where,
    lambda mask, x, y: _same(x) or _same(y) or mask,
    lambda b, mask, x, y: b.select(b.nonzero(mask), b.spread(x), b.spread(y)),
)
_compiled(lanes.minimum, _common, lambda b, x, y: b.intrinsic("smin.{}", x.type, x, b.spread(y)))
_compiled(
    lanes.rotate, _common, lambda b, x, by: b.intrinsic("fshl.{}", x.type, x, x, b.spread(by))
)
_compiled(lanes.popcount, _same, lambda b, x: b.intrinsic("ctpop.{}", x.type, x))
_compiled(
    lanes.lowest_bit, _same, lambda b, x: b.intrinsic("cttz.{}", x.type, x, cgutils.false_bit)
)
_compiled(lanes.bitmask, lambda x: types.int64, lambda b, x: b.bitmask(x))
_compiled(lanes.some, lambda x: types.boolean, lambda b, x: b.nonzero(b.bitmask(x)))
_reduce(lanes.total, "add")
_reduce(lanes.least, "smin")
_compiled(lanes.append, lambda array, at, x, wanted: types.int64, _append)
_compiled(lanes.look_up, _looked_up, _look_up)
