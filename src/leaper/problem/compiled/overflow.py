"""Machine code that leaves a user's function as soon as an integer differs from Python's.

Numba's integers wrap at 64 bits. Each operation that can do so is followed by a test, which for
the common ones is a jump on the processor's overflow flag.
"""

import math
import operator
from typing import Any, NamedTuple

from llvmlite import ir
from numba.core import callconv, cgutils, lowering, types
from numba.core import ir as numba_ir
from numba.core.unsafe import eh

_WORD = ir.IntType(64)
_WIDE = ir.IntType(128)
"""Holds any signed or unsigned word, and the sum or product of two."""

_LARGEST_EXACT_FLOAT = 2**53

_ARITHMETIC = {"add": "sadd", "sub": "ssub", "mul": "smul"}
_BITWISE = "and_", "or_", "xor"
_COMPARISONS = "eq", "ne", "lt", "le", "gt", "ge"
_OTHERS = "lshift", "rshift", "pow", "floordiv", "mod", "truediv", "neg", "abs", "invert"
_OPERATIONS = {
    **{
        function: name
        for name in (*_ARITHMETIC, *_BITWISE, *_COMPARISONS, *_OTHERS)
        for spelling in (name, "i" + name.rstrip("_"))
        if (function := getattr(operator, spelling, None))
    },
    **dict.fromkeys((int, round, math.floor, math.ceil, math.trunc), "whole"),
    **dict.fromkeys((min, max), "choice"),
    abs: "abs",
    pow: "pow",
    divmod: "floordiv",
    math.gcd: "gcd",
}
"""The name of each function that is tested. `+=` has that of `+`."""


class Value(NamedTuple):
    """An LLVM value and its Numba type."""

    code: Any
    kind: Any

    @property
    def is_integer(self) -> bool:
        """Whether it is an integer or a boolean."""
        return isinstance(self.kind, types.Integer | types.Boolean)

    @property
    def is_float(self) -> bool:
        """Whether it is a float."""
        return isinstance(self.kind, types.Float)

    @property
    def fits_a_word(self) -> bool:
        """Whether every value of its type is a signed 64-bit integer."""
        return self.is_integer and types.unliteral(self.kind) != types.uint64


class Guards:
    """Writes tests into a function. If one fails, the function raises `OverflowError`."""

    def __init__(self, context: Any, builder: Any) -> None:
        self._context = context
        self._builder = builder

    def fail_if(self, condition: Any) -> None:
        """Raise, past any `try` of this function."""
        with cgutils.if_unlikely(self._builder, condition):
            self._context.call_conv.set_static_user_exc(self._builder, OverflowError)
            self._builder.ret(callconv.RETCODE_USEREXC)

    def items(self, value: Value) -> list[Value]:
        """The items of a tuple."""
        codes = cgutils.unpack_tuple(self._builder, value.code, len(value.kind))
        return list(map(Value, codes, value.kind))

    def conversion(self, value: Value, target: Any) -> None:
        """Test that an integer, or each in a tuple, keeps its value as the type `target`."""
        if value.kind == target:
            return
        if isinstance(value.kind, types.BaseTuple) and isinstance(target, types.BaseTuple):
            for item, item_target in zip(self.items(value), target, strict=True):
                self.conversion(item, item_target)
        elif value.is_integer and isinstance(target, types.Float):
            wide = self._wide(value)
            self.fail_if(self._builder.icmp_signed(">", wide, _WIDE(_LARGEST_EXACT_FLOAT)))
            self.fail_if(self._builder.icmp_signed("<", wide, _WIDE(-_LARGEST_EXACT_FLOAT)))
        elif value.is_integer and isinstance(target, types.Integer):
            converted = self._context.cast(self._builder, value.code, value.kind, target)
            self._require_equal(Value(converted, target), self._wide(value))

    def operation(self, name: str, operands: list[Value], result: Value) -> None:
        """Test that the result of an operation is the one that Python gives."""
        integers = all(operand.is_integer for operand in operands)
        if name == "choice":
            is_one_tuple = len(operands) == 1 and isinstance(operands[0].kind, types.BaseTuple)
            self._conversions(self.items(operands[0]) if is_one_tuple else operands, result.kind)
        elif name in _COMPARISONS:
            if any(operand.is_float for operand in operands):
                self._conversions(operands, types.float64)
        elif name == "whole":
            if operands and operands[0].is_float and result.is_integer:
                self._rounding(operands[0])
        elif integers and result.is_float:
            self._conversions(operands, types.float64)
        elif integers and not isinstance(result.kind, types.Boolean):
            self._integer_operation(name, operands, result)

    def _integer_operation(self, name: str, operands: list[Value], result: Value) -> None:
        builder = self._builder
        in_words = all(value.fits_a_word for value in operands) and result.kind == types.int64
        wide = list(map(self._wide, operands))
        if name in _ARITHMETIC and in_words:
            self._checked(_ARITHMETIC[name], *map(self._word, operands))
        elif name in _ARITHMETIC or (name in _BITWISE and not in_words):
            self._require_equal(result, getattr(builder, name)(*wide))
        elif name in ("lshift", "rshift"):
            self._shift(name, operands[0], operands[1], result)
        elif name == "pow":
            self._require_equal(result, builder.sext(self._power(*operands), _WIDE))
        elif name == "neg":
            self._require_equal(result, builder.neg(wide[0]))
        elif name == "invert" and isinstance(operands[0].kind, types.Literal):
            self._require_equal(result, builder.not_(wide[0]))  # NumPy's stay unsigned.
        elif name in ("abs", "gcd"):
            self.fail_if(builder.icmp_signed("<", self._wide(result), _WIDE(0)))
        elif name in ("floordiv", "mod"):
            is_pair = isinstance(result.kind, types.UniTuple)
            self._conversions(operands, result.kind.dtype if is_pair else result.kind)
            if name == "floordiv":
                least = builder.icmp_signed("==", wide[0], _WIDE(-(2**63)))
                self.fail_if(builder.and_(least, builder.icmp_signed("==", wide[1], _WIDE(-1))))

    def _shift(self, name: str, number: Value, places: Value, result: Value) -> None:
        builder = self._builder
        count = self._word(places)
        self.fail_if(builder.icmp_unsigned(">=", count, _WORD(64)))  # Or it is negative.
        if name == "lshift":
            back = builder.ashr if result.kind.signed else builder.lshr
            restored = Value(back(self._word(result), count), result.kind)
            self._require_equal(restored, self._wide(number))

    def _power(self, base: Value, exponent: Value) -> Any:
        """The power by repeated squaring. A negative exponent gives a fraction, but for 1 or -1."""
        builder = self._builder
        self._conversions([base, exponent], types.int64)
        factor = self._word(base)
        bits = self._word(exponent)
        is_unit = builder.or_(*(builder.icmp_signed("==", factor, _WORD(n)) for n in (1, -1)))
        self.fail_if(builder.and_(builder.icmp_signed("<", bits, _WORD(0)), builder.not_(is_unit)))
        power = cgutils.alloca_once_value(builder, _WORD(1))
        length = builder.sub(_WORD(64), builder.ctlz(bits, cgutils.false_bit))
        with cgutils.for_range(builder, length) as loop:
            place = builder.sub(builder.sub(length, loop.index), _WORD(1))
            is_set = builder.trunc(builder.lshr(bits, place), ir.IntType(1))
            square = self._checked("smul", builder.load(power), builder.load(power))
            product = self._checked("smul", square, builder.select(is_set, factor, _WORD(1)))
            builder.store(product, power)
        return builder.load(power)

    def _rounding(self, number: Value) -> None:
        for comparison, limit in ((">=", 2.0**63), ("<", -(2.0**63))):
            # An unordered comparison is also true of NaN.
            beyond = self._builder.fcmp_unordered(comparison, number.code, number.code.type(limit))
            self.fail_if(beyond)

    def _checked(self, instruction: str, left: Any, right: Any) -> Any:
        pair = getattr(self._builder, f"{instruction}_with_overflow")(left, right)
        self.fail_if(self._builder.extract_value(pair, 1))
        return self._builder.extract_value(pair, 0)

    def _conversions(self, values: list[Value], target: Any) -> None:
        for value in values:
            self.conversion(value, target)

    def _require_equal(self, value: Value, wide: Any) -> None:
        self.fail_if(self._builder.icmp_signed("!=", self._wide(value), wide))

    def _word(self, value: Value) -> Any:
        return self._extended(value, _WORD)

    def _wide(self, value: Value) -> Any:
        return self._extended(value, _WIDE)

    def _extended(self, value: Value, target: Any) -> Any:
        is_signed = getattr(value.kind, "signed", False)
        return (self._builder.sext if is_signed else self._builder.zext)(value.code, target)


class GuardedLower(lowering.Lower):  # type: ignore[misc]
    """Numba's translation of typed code to LLVM's, with the guards."""

    def lower_inst(self, statement: Any) -> Any:
        """Translate a statement. An integer that it stores in an array must fit.

        A list of integers cannot hold a float, which Numba would round.
        """
        if isinstance(statement, numba_ir.SetItem | numba_ir.StaticSetItem):
            target = self.typeof(statement.target.name)
            item_type = getattr(target, "dtype", None)
            if isinstance(item_type, types.Integer):
                guards = Guards(self.context, self.builder)
                guards.conversion(value := self._value(statement.value), item_type)
                if value.is_float and isinstance(target, types.List):
                    guards.fail_if(cgutils.true_bit)
        return super().lower_inst(statement)

    def lower_assign(self, kind: Any, statement: Any) -> Any:
        """The value of an assignment's right side."""
        source = statement.value
        guards = Guards(self.context, self.builder)
        if isinstance(source, numba_ir.Expr) and source.op == "cast":
            source = source.value
        if isinstance(source, numba_ir.Var) and self.typeof(source.name) != kind:
            guards.conversion(self._value(source), kind)
        code = super().lower_assign(kind, statement)
        function, variables = self._operation(source)
        if getattr(function, "__name__", None) == eh.exception_check.__name__:
            guards.fail_if(code)  # What `except` would catch may be a helper's overflow.
        elif name := _OPERATIONS.get(function):
            operands = list(map(self._value, variables))
            if source.op == "call" and source.vararg:
                operands += guards.items(self._value(source.vararg))
            guards.operation(name, operands, Value(code, kind))
        return code

    def _operation(self, source: Any) -> tuple[Any, list[Any]]:
        """The function that an expression applies, if any, and the variables that it is given."""
        form = source.op if isinstance(source, numba_ir.Expr) else None
        if form in ("binop", "inplace_binop"):
            return source.fn, [source.lhs, source.rhs]
        if form == "unary":
            return source.fn, [source.value]
        if form == "call":
            return getattr(self.typeof(source.func.name), "typing_key", None), source.args
        return None, []

    def _value(self, variable: Any) -> Value:
        return Value(self.loadvar(variable.name), self.typeof(variable.name))
