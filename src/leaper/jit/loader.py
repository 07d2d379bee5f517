"""Machine code from the store, made callable with llvmlite and ctypes. Numba is not imported."""

import ctypes
import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from struct import Struct
from typing import Any, NamedTuple

import llvmlite
import llvmlite.binding as llvm
import numpy as np

ENTRY = "leaper_kernel"
"""The one function in a kernel's object file, `exception *ENTRY(words *given, words *results)`."""

_SHAPE = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)
_SETTINGS = (
    "BOUNDSCHECK",
    "CPU_FEATURES",
    "CPU_NAME",
    "ENABLE_AVX",
    "LOOP_VECTORIZE",
    "OPT",
    "SLP_VECTORIZE",
)
"""Numba's environment variables that change machine code."""


class MachineCode(NamedTuple):
    """A kernel compiled for one form of arguments.

    `takes` and `gives` are formats of the `struct` module, for its arguments and its results.
    """

    takes: str
    gives: str
    gives_tuple: bool
    object_file: bytes


class _Exception(ctypes.Structure):
    """What compiled code raises: a pickle of the exception's class, arguments and place."""

    _fields_ = ("pickle", ctypes.c_void_p), ("length", ctypes.c_int32)


class Loaded:
    """Machine code in this process's memory. Any number of threads may run it at once."""

    def __init__(self, code: MachineCode) -> None:
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
        nothing = llvm.parse_assembly("")
        self._engine = llvm.create_mcjit_compiler(nothing, machine)
        self._engine.remove_module(nothing)  # Or the engine would start LLVM's code generator.
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code.object_file))
        self._engine.finalize_object()
        self._function = _SHAPE(self._engine.get_function_address(ENTRY))
        self._pack = Struct(code.takes).pack
        self._unpack = Struct(code.gives).unpack
        self._results = ctypes.c_int64 * (Struct(code.gives).size // 8)
        self._gives_tuple = code.gives_tuple

    def run(self, words: list[Any]) -> Any:
        """Call the code without the GIL. The caller keeps the arrays alive meanwhile."""
        results = self._results()
        if exception := self._function(self._pack(*words), results):
            raise _exception_at(exception)
        values = self._unpack(results)
        return values if self._gives_tuple else values[0] if values else None


def _exception_at(address: int) -> BaseException:
    import pickle

    raised = _Exception.from_address(address)
    kind, arguments, _ = pickle.loads(ctypes.string_at(raised.pickle, raised.length))
    exception: BaseException = kind(*arguments)
    return exception


@cache
def toolchain() -> object:
    """Everything besides the source that decides machine code: versions, settings, processor."""
    numba = find_spec("numba")
    assert numba is not None
    numba_version = Path(str(numba.origin)).with_name("_version.py").read_text()
    versions = sys.version, numba_version, llvmlite.__version__, np.__version__
    settings = [os.environ.get(f"NUMBA_{name}") for name in _SETTINGS]
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # Where LLVM cannot list them, it compiles for the processor's name alone.
        features = ""
    return versions, settings, llvm.get_process_triple(), llvm.get_host_cpu_name(), features
