"""Compiling a kernel to an object file, with the entry that `leaper.jit.loader` calls."""

import gc
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.compiler_lock import global_compiler_lock

from leaper.jit.arguments import Form
from leaper.jit.compiler.interrupts import interrupts_between_passes
from leaper.jit.compiler.pipeline import KernelCompiler, ObjectLibrary
from leaper.jit.compiler.registry import OPTIONS, types_of
from leaper.jit.loader import ENTRY, MachineCode

_WORD = ir.IntType(64)
_WORDS = _WORD.as_pointer()

_ARRAY_OBJECT = ir.LiteralStructType(
    [ir.ArrayType(cgutils.int8_t, object.__basicsize__), _WORDS, cgutils.int32_t, _WORDS, _WORDS]
)
"""How an array begins in NumPy's C interface: Python's header, `data`, `nd`, `dimensions` and
`strides`."""
_DATA, _SHAPE, _STRIDES = 1, 3, 4

_FORMATS = {types.int64: "q", types.uint64: "Q", types.float64: "d", types.boolean: "?7x"}
"""The `struct` module's format for a word of each type."""


def compile_kernel(function: Callable[..., Any], form: Form) -> MachineCode:
    """The function's machine code for arguments of this form."""
    with global_compiler_lock, interrupts_between_passes(), ExitStack() as afterwards:
        if gc.isenabled():  # Collecting would take a tenth of the compiler's time.
            gc.disable()
            afterwards.callback(gc.enable)
        # Only the environment turns kernels off, since a process that loads them reads no more.
        afterwards.callback(setattr, numba.config, "DISABLE_JIT", numba.config.DISABLE_JIT)
        numba.config.DISABLE_JIT = 0
        jitted = numba.njit(pipeline_class=KernelCompiler, **OPTIONS)(function)
        jitted.compile(types_of(form))
        (compiled,) = jitted.overloads.values()
        context = compiled.target_context
        library = ObjectLibrary(context.codegen(), function.__qualname__)
        module = library.create_ir_module(ENTRY)
        entry = _Entry(context, module)
        entry.call(compiled.fndesc)
        library.add_ir_module(module)
        library.add_linking_library(compiled.library)
        gives_tuple = isinstance(compiled.signature.return_type, types.BaseTuple)
        return MachineCode(entry.takes, entry.gives, gives_tuple, library.object_file())


class _Entry:
    """Writes the function that reads a kernel's arguments from words, and writes its results.

    `takes` and `gives` become the formats of those words.
    """

    def __init__(self, context: Any, module: Any) -> None:
        function = ir.Function(module, ir.FunctionType(_WORD, [_WORDS, _WORDS]), ENTRY)
        self._context = context
        self._builder = ir.IRBuilder(function.append_basic_block())
        self._next_argument, self._next_result = function.args
        self.takes = "="
        self.gives = "="

    def call(self, kernel: Any) -> None:
        """Call the kernel with this descriptor, and return the address of its exception or 0."""
        builder = self._builder
        arguments = list(map(self._read, kernel.argtypes))
        callee = self._context.declare_function(builder.module, kernel)
        status, result = self._context.call_conv.call_function(
            builder, callee, kernel.restype, kernel.argtypes, arguments
        )
        with builder.if_then(status.is_error, likely=False):
            builder.ret(builder.ptrtoint(status.excinfoptr, _WORD))
        if isinstance(kernel.restype, types.BaseTuple):
            for i, kind in enumerate(kernel.restype):
                self._write(builder.extract_value(result, i), kind)
        elif kernel.restype != types.none:
            self._write(result, kernel.restype)
        builder.ret(_WORD(0))

    def _read(self, kind: Any) -> Any:
        context, builder = self._context, self._builder
        if isinstance(kind, types.BaseTuple):
            return context.make_tuple(builder, kind, list(map(self._read, kind)))
        word = builder.load(self._next_argument, align=1)
        self._next_argument = builder.gep(self._next_argument, [_WORD(1)])
        if isinstance(kind, types.Array | types.NoneType):
            self.takes += "Q"
            return context.get_dummy_value() if kind == types.none else self._array(kind, word)
        wide = _widened(kind)
        self.takes += _FORMATS[wide]
        if wide == types.boolean:
            return cgutils.is_true(builder, word)
        return context.cast(builder, builder.bitcast(word, context.get_data_type(wide)), wide, kind)

    def _array(self, kind: Any, address: Any) -> Any:
        context, builder = self._context, self._builder
        fields = builder.inttoptr(address, _ARRAY_OBJECT.as_pointer())
        data, shape, strides = (
            builder.load(cgutils.gep(builder, fields, 0, i)) for i in (_DATA, _SHAPE, _STRIDES)
        )
        array = context.make_array(kind)(context, builder)
        context.populate_array(
            array,
            data=builder.bitcast(data, array.data.type),
            shape=[builder.load(cgutils.gep(builder, shape, i)) for i in range(kind.ndim)],
            strides=[builder.load(cgutils.gep(builder, strides, i)) for i in range(kind.ndim)],
            itemsize=context.get_abi_sizeof(context.get_data_type(kind.dtype)),
            meminfo=None,
        )
        return array._getvalue()

    def _write(self, value: Any, kind: Any) -> None:
        builder = self._builder
        wide = _widened(kind)
        self.gives += _FORMATS[wide]
        value = self._context.cast(builder, value, kind, wide)
        as_word = builder.zext if wide == types.boolean else builder.bitcast
        builder.store(as_word(value, _WORD), self._next_result)
        self._next_result = builder.gep(self._next_result, [_WORD(1)])


def _widened(kind: Any) -> Any:
    """The type in which a number travels."""
    if isinstance(kind, types.Boolean):
        return types.boolean
    if isinstance(kind, types.Integer):
        return types.int64 if kind.signed else types.uint64
    if isinstance(kind, types.Float):
        return types.float64
    raise TypeError(f"a kernel returns nothing, a number or a tuple of numbers, not {kind}")
