"""A pass for Numba's compiler that gives integers the meaning they have in plain Python.

In Numba, `int(x)` keeps a NumPy integer's narrow or unsigned type, as does the result of a jitted
helper, and an integer to a negative power is 0. Here the first two become 64-bit integers, and the
third raises, as does a value that 64 bits cannot hold.
"""

import operator
from collections.abc import Iterator
from typing import Any

import numba
import numpy as np
from numba.core import compiler, ir, ir_utils, types
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.untyped_passes import InlineClosureLikes
from numba.extending import overload

_POWERS = operator.pow, operator.ipow, pow
_INLINE = {"forceinline": True}


def _widened(value: Any) -> Any:
    """A number as Python would hold it."""
    return value


@overload(_widened, jit_options=_INLINE, strict=False)  # type: ignore[untyped-decorator]
def _widened_by_type(value: Any) -> Any:
    def checked(value: Any) -> Any:
        if np.int64(value) < 0:
            raise OverflowError
        return np.int64(value)

    if isinstance(value, types.Integer):
        return checked if value == types.uint64 else lambda value: np.int64(value)
    return (lambda value: np.float64(value)) if value == types.float32 else lambda value: value


def _require_whole_power(base: Any, exponent: Any) -> None:
    """Raise if both are integers and the power is a fraction."""


@overload(_require_whole_power, jit_options=_INLINE, strict=False)  # type: ignore[untyped-decorator]
def _require_whole_power_by_type(base: Any, exponent: Any) -> Any:
    def checked(base: Any, exponent: Any) -> None:
        if exponent < 0 and abs(base) != 1:
            raise ArithmeticError

    whole = isinstance(base, types.Integer) and isinstance(exponent, types.Integer)
    return checked if whole else lambda base, exponent: None


@register_pass(mutates_CFG=False, analysis_only=False)
class _Rewrite(FunctionPass):  # type: ignore[misc]
    """Adds calls of the two functions above to a function's intermediate representation."""

    _name = "leaper_python_integers"

    def __init__(self) -> None:
        FunctionPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        code = state.func_ir
        code._definitions = ir_utils.build_definitions(code.blocks)
        for block in code.blocks.values():
            block.body = [new for old in block.body for new in _rewritten(old, block.scope, code)]
        code._definitions = ir_utils.build_definitions(code.blocks)
        return True


def _rewritten(statement: Any, scope: Any, code: Any) -> Iterator[Any]:
    """The statements that take the place of one."""
    value, place = getattr(statement, "value", None), statement.loc

    def variable() -> Any:
        return scope.redefine("$python_integers", place)

    def call(function: Any, arguments: list[Any], target: Any) -> Iterator[Any]:
        yield ir.Assign(ir.Global(function.__name__, function, place), name := variable(), place)
        yield ir.Assign(ir.Expr.call(name, arguments, (), place), target, place)

    if isinstance(statement, ir.Assign) and isinstance(value, ir.Expr):
        if value.op in ("binop", "inplace_binop") and value.fn in _POWERS:
            yield from call(_require_whole_power, [value.lhs, value.rhs], variable())
        callee = _constant(value.func, code) if value.op == "call" else None
        if callee is pow and len(value.args) == 2:
            yield from call(_require_whole_power, list(value.args), variable())
        if callee is int or _has_numbas_arithmetic(callee):
            yield ir.Assign(value, result := variable(), place)
            yield from call(_widened, [result], statement.target)
            return
    yield statement


def _constant(variable: Any, code: Any) -> Any:
    """The global, or the attribute of a module, that a variable holds."""
    definition = ir_utils.guard(ir_utils.get_definition, code, variable)
    if isinstance(definition, ir.Expr) and definition.op == "getattr":
        return getattr(_constant(definition.value, code), definition.attr, None)
    return definition.value if isinstance(definition, ir.Global | ir.FreeVar) else None


def _has_numbas_arithmetic(callee: Any) -> bool:
    jitted = numba.extending.is_jitted(callee)
    return bool(jitted and callee._compiler.pipeline_class is not PythonIntegers)


class PythonIntegers(compiler.CompilerBase):  # type: ignore[misc]
    """Numba's usual pipeline with that pass."""

    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.add_pass_after(_Rewrite, InlineClosureLikes)
        pipeline.finalize()
        return [pipeline]
