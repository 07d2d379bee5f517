"""Shorter ways through Numba's compiler, which leave out work that no kernel needs.

Numba would optimize each function and turn it into machine code that nothing calls. Here a
function stays as LLVM's intermediate code. It is optimized as a part of the entry that inlines it,
and only that becomes machine code.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

_NEEDS_NUMBA = "numba_", "numba.dynamic", "NRT_", "_ZN5numba", "__svml"
"""How the names begin of what exists only in a process that has imported Numba."""


class _HelperLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Intermediate code that is simplified once, since it may be inlined many times."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _KernelLibrary(_HelperLibrary):
    """Intermediate code that is left as it is."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout


class ObjectLibrary(_KernelLibrary):
    """The code of an entry and all that it calls, which ends as an object file."""

    _optimize_final_module = JITCodeLibrary._optimize_final_module

    def object_file(self) -> bytes:
        """Optimize the code, and make its machine code."""
        self.finalize()
        module = self._final_module
        for symbol in *module.functions, *module.global_variables:
            if symbol.name.startswith(_NEEDS_NUMBA):
                raise TypeError(f"the kernel {self.name} needs {symbol.name}, from Numba's runtime")
        return bytes(self._codegen._tm.emit_object(module))


class HelperCompiler(Compiler):  # type: ignore[misc]
    """The `pipeline_class` of a function that only kernels call."""

    library_class = _HelperLibrary

    def compile_extra(self, function: Any) -> Any:
        """Compile the function to intermediate code."""
        state = self.state
        state.library = self.library_class(state.targetctx.codegen(), function.__qualname__)
        state.flags.no_compile = True
        result = super().compile_extra(function)
        # Numba finds a callee by its entry point, which must be a built-in function of its own.
        key = object().__sizeof__
        state.targetctx.insert_user_function(key, result.fndesc, [result.library])
        return result._replace(entry_point=key)


class KernelCompiler(HelperCompiler):
    """The `pipeline_class` of a kernel, which only its entry calls."""

    library_class = _KernelLibrary
