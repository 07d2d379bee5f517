"""A vector of integers for kernels, so that one instruction works on many states.

Operators act on each lane, and an integer operand stands for itself in every lane. A comparison
is signed, and gives all ones where it holds and 0 elsewhere. Unlike an integer's, `>>` shifts in
zeros. A shift by the lane's width or more gives 0.

Each function's body is its Python twin, for `NUMBA_DISABLE_JIT=1`, and the code above it is what
a kernel gets. That is LLVM's portable vector code, which becomes AVX-512, AVX2, NEON or plain
instructions. Only `append` and `look_up` also have forms for one instruction set.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, models, register_model, type_callable

from leaper.jit.bits import Array

F = TypeVar("F", bound=Callable[..., Any])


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


def _compiled(typer: Callable[..., Any], emit: Callable[..., Any], *forms: Any) -> Callable[[F], F]:
    """Give a function its compiled form, which unlike a jitted helper costs nothing to compile.

    `typer` gives the result's type from the arguments', and `emit` takes a builder and operands.
    """

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        b = _Emitter(context, builder, signature, values)
        return emit(b, *b.operands) or context.get_dummy_value()

    def register(function: F) -> F:
        type_callable(function)(lambda _: typer)
        for form in forms or [[types.VarArg(types.Any)]]:
            lower_builtin(function, *form)(lower)
        return function

    return register


def _same(x: Any) -> Any:
    return x if isinstance(x, _LanesType) else None


def _common(x: Any, y: Any) -> Any:
    """The type of two vectors that are alike, or of a vector and an integer."""
    kinds = {kind for kind in (x, y) if not isinstance(kind, types.Integer)}
    return _same(kinds.pop()) if len(kinds) == 1 else None


def _binary(emit: Callable[..., Any], *functions: Any) -> None:
    forms = (_LanesType, _LanesType), (_LanesType, types.Integer), (types.Integer, _LanesType)
    for function in functions:
        _compiled(_common, lambda b, x, y: emit(b, b.spread(x), b.spread(y)), *forms)(function)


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
_compiled(_same, lambda b, x: b.not_(x), [_LanesType])(operator.invert)
_compiled(_same, lambda b, x: b.sub(x.type(None), x), [_LanesType])(operator.neg)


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


@_compiled(_best_count, lambda b, _: _WORD(b.constant))
def best_count(array: Array) -> int:
    """How many items to take at once, as a constant: 32 if two registers hold them, or else 16."""
    return 16


@_compiled(_loaded, lambda b, data, at, _: b.read(data, at, b.result))
def load(array: Array, at: int, count: int) -> Lanes:
    """So many items from `at`, in lanes as wide as they are. `count` is a constant power of 2.

    A read-only array must not change while the kernel runs, here or in `look_up`.
    """
    return Lanes(array[np.arange(at, at + count)].view(f"i{array.itemsize}"))


@_compiled(lambda array, at, x: types.none, lambda b, data, at, x: b.write(data, at, b.stored(x)))
def store(array: Array, at: int, x: Lanes) -> None:
    """Write the lanes from `at`, with the width of the array's items."""
    array[np.arange(at, at + len(x.values))] = x.values.astype(array.dtype)


@_compiled(_gathered, lambda b, data, index: b.gather(data, index))
def gather(array: Array, index: Lanes) -> Lanes:
    """`array[index]` in each lane, as wide as the wider of them. Every index must be valid."""
    if index.values.min() < 0:
        raise IndexError("negative index")
    return Lanes(array[index.values].astype(f"i{max(array.itemsize, index.values.itemsize)}"))


@_compiled(lambda like, value: _same(like), lambda b, _, value: b.spread(value))
def full(like: Lanes, value: Lanes | int) -> Lanes:
    """A vector of the same type as `like`, with `value` in every lane."""
    if isinstance(value, Lanes):
        return Lanes(value.values.astype(like.values.dtype, casting="no"))
    return Lanes(np.full(len(like.values), int(value) % 2**64, np.uint64).astype(like.values.dtype))


@_compiled(_same, lambda b, like: like.type(list(range(like.type.count))))
def lane_numbers(like: Lanes) -> Lanes:
    """0, 1, 2 and so on, in a vector of the same type."""
    return Lanes(np.arange(len(like.values), dtype=like.values.dtype))


@_compiled(lambda x: types.IntegerLiteral(x.bits), lambda b, _: _WORD(b.constant))
def width(x: Lanes) -> int:
    """The bits in one lane, as a constant."""
    return 8 * x.values.itemsize


@_compiled(_resized, lambda b, x, _: b.resize(x, b.result.element.width, signed=True))
def resize(x: Lanes, bits: int) -> Lanes:
    """The lanes cut, or extended with their sign, to a constant number of bits."""
    return Lanes(x.values.astype(f"i{bits // 8}"))


@_compiled(
    lambda mask, x, y: _same(x) or _same(y) or mask,
    lambda b, mask, x, y: b.select(b.nonzero(mask), b.spread(x), b.spread(y)),
)
def where(mask: Lanes, x: Lanes | int, y: Lanes | int) -> Lanes:
    """`x` in the lanes where `mask` is not 0, and `y` in the others."""
    like = next(each for each in (x, y, mask) if isinstance(each, Lanes))
    return Lanes(np.where(mask.values, full(like, x).values, full(like, y).values))


@_compiled(_common, lambda b, x, y: b.intrinsic("smin.{}", x.type, x, b.spread(y)))
def minimum(x: Lanes, y: Lanes | int) -> Lanes:
    """The smaller in each lane."""
    return where(x < y, x, y)


@_compiled(_common, lambda b, x, by: b.intrinsic("fshl.{}", x.type, x, x, b.spread(by)))
def rotate(x: Lanes, by: Lanes | int) -> Lanes:
    """Each lane's bits turned to the left, by so many places modulo its width."""
    by = full(x, by) & width(x) - 1
    return x << by | x >> width(x) - by


@_compiled(_same, lambda b, x: b.intrinsic("ctpop.{}", x.type, x))
def popcount(x: Lanes) -> Lanes:
    """The number of set bits in each lane."""
    return Lanes(np.bitwise_count(x.values.view(f"u{x.values.itemsize}")).astype(x.values.dtype))


@_compiled(_same, lambda b, x: b.intrinsic("cttz.{}", x.type, x, cgutils.false_bit))
def lowest_bit(x: Lanes) -> Lanes:
    """The place of each lane's lowest set bit, or the lane's width if it is 0."""
    return popcount(~x & x - 1)


@_compiled(lambda x: types.int64, lambda b, x: b.bitmask(x))
def bitmask(x: Lanes) -> int:
    """An integer with bit `i` set if lane `i` is not 0."""
    return sum(1 << int(i) for i in np.flatnonzero(x.values))


@_compiled(lambda x: types.boolean, lambda b, x: b.nonzero(b.bitmask(x)))
def some(x: Lanes) -> bool:
    """Whether any lane is not 0."""
    return bool(x.values.any())


def _reduce(name: str) -> Callable[[F], F]:
    return _compiled(
        lambda x: types.int64,
        lambda b, x: b.sext(b.intrinsic(f"vector.reduce.{name}.{{}}", x.type.element, x), _WORD),
    )


@_reduce("add")
def total(x: Lanes) -> int:
    """The sum of the lanes, which must fit in one."""
    return int(x.values.sum(dtype=x.values.dtype))


@_reduce("smin")
def least(x: Lanes) -> int:
    """The smallest of the lanes."""
    return int(x.values.min())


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


@_compiled(lambda array, at, x, wanted: types.int64, _append)
def append(array: Array, at: int, x: Lanes, wanted: Lanes) -> int:
    """Write the lanes where `wanted` is not 0 side by side from `at`, and return where they end.

    There must be room for all the lanes, since it may write anything in the rest of that.
    """
    store(array, at, Lanes(x.values[np.argsort(wanted.values == 0, kind="stable")]))
    return at + int(np.count_nonzero(wanted.values))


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


@_compiled(_looked_up, _look_up)
def look_up(array: Array, at: int, size: int, index: Lanes) -> Lanes:
    """`array[at + index % size]` in each lane: a quicker `gather` for a small table.

    `size` is a constant power of 2, and the lanes are as wide as the array's items.
    """
    return gather(array[np.arange(at, at + size)], index & size - 1)
