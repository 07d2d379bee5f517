"""Numba's compiler, changed to give integers the meaning that they have in plain Python.

In Numba, `int(x)` keeps a NumPy integer's narrow or unsigned type, as does the result of a jitted
helper. Here both become 64-bit integers. A value that 64 bits cannot hold raises `OverflowError`.
"""

from collections.abc import Iterator
from typing import Any

import numba
import numpy as np
from numba.core import compiler, ir, ir_utils, types
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.typed_passes import NativeLowering
from numba.core.untyped_passes import InlineClosureLikes, MakeFunctionToJitFunction
from numba.extending import overload

from leaper.problem.compiled.arguments import OPTIONS
from leaper.problem.compiled.overflow import GuardedLower
from leaper.problem.compiled.tuples import MAKER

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


def exactly_jitted(function: Any) -> Any:
    """The function for Numba to compile with Python's integers."""
    return numba.njit(pipeline_class=_PythonIntegers, **OPTIONS)(function)


def _sum(items: Any, start: Any = 0) -> Any:
    """Takes the place of Numba's `sum`, whose additions have no guards."""
    total = start
    for item in items:
        total = total + item
    return total


@register_pass(mutates_CFG=False, analysis_only=False)
class _Rewrite(FunctionPass):  # type: ignore[misc]
    """Adds calls of `_widened`, `_sum` and our `tuple` to a function's intermediate code."""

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
        callee = _constant(value.func, code) if value.op == "call" else None
        if callee is sum:
            yield ir.Assign(ir.Global("sum", _exact_sum, place), name := variable(), place)
            value.func = name
        if callee is tuple and (maker := code.func_id.func.__globals__.get(MAKER)):
            yield ir.Assign(ir.Global(MAKER, maker, place), name := variable(), place)
            value.func = name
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
    return bool(jitted and callee._compiler.pipeline_class is not _PythonIntegers)


@register_pass(mutates_CFG=True, analysis_only=False)
class _InnerFunctions(MakeFunctionToJitFunction):  # type: ignore[misc]
    """Compiles in the same way the inner functions that are not inlined, such as a `key`."""

    _name = "leaper_inner_functions"

    def run_pass(self, state: Any) -> bool:
        definitions = [
            statement
            for block in state.func_ir.blocks.values()
            for statement in block.find_insts(ir.Assign)
            if isinstance(statement.value, ir.Expr) and statement.value.op == "make_function"
        ]
        changed: bool = super().run_pass(state)
        for statement in definitions:
            if isinstance(statement.value, ir.Global):
                statement.value.value = exactly_jitted(statement.value.value.py_func)
        return changed


@register_pass(mutates_CFG=True, analysis_only=False)
class _GuardedLowering(NativeLowering):  # type: ignore[misc]
    _name = "leaper_guarded_lowering"
    lowering_class = GuardedLower


class _PythonIntegers(compiler.CompilerBase):  # type: ignore[misc]
    """Numba's usual pipeline with those passes."""

    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.add_pass_after(_Rewrite, InlineClosureLikes)
        ours = {MakeFunctionToJitFunction: _InnerFunctions, NativeLowering: _GuardedLowering}
        pipeline.passes = [(ours.get(step, step), about) for step, about in pipeline.passes]
        pipeline.finalize()
        return [pipeline]


_exact_sum = exactly_jitted(_sum)
