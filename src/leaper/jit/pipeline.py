"""Shorter ways through Numba's compiler, which leave out work that no kernel needs.

Numba would optimize each helper and turn it into machine code that nothing calls. Here a helper
is only simplified, and stays as LLVM's intermediate code. It is optimized as a part of the kernel
that inlines it.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

_WRAPPER = "_ZN7cpython"
"""How the name begins of the function that unpacks a kernel's arguments from Python objects."""


class HelperCompiler(Compiler):  # type: ignore[misc]
    """The `pipeline_class` of a function that only kernels call."""

    def compile_extra(self, function: Any) -> Any:
        """Compile the function to intermediate code."""
        state = self.state
        state.library = _HelperLibrary(state.targetctx.codegen(), function.__qualname__)
        state.flags.no_compile = True
        result = super().compile_extra(function)
        # Numba finds a callee by its entry point, which must be a built-in function of its own.
        key = object().__sizeof__
        state.targetctx.insert_user_function(key, result.fndesc, [result.library])
        return result._replace(entry_point=key)


class KernelCompiler(Compiler):  # type: ignore[misc]
    """The `pipeline_class` of a kernel."""

    def compile_extra(self, function: Any) -> Any:
        """Compile the function to machine code."""
        self.state.library = _KernelLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class _HelperLibrary(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _KernelLibrary(JITCodeLibrary):  # type: ignore[misc]
    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if function.name.startswith(_WRAPPER):  # It is long, and runs once for each slice.
                function.attributes.add("noinline")
                function.attributes.add("optnone")
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
