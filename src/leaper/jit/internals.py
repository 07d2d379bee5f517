"""What Numba has no public interface for: machine code to bytes and back, and one inlining.

Should one of these internals change, that costs time and nothing else.
"""

import gc
import pickle
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import Any, NamedTuple

import llvmlite
import numba
import numpy as np
from llvmlite.binding import address_of_symbol
from numba.core.compiler_lock import global_compiler_lock

from leaper.jit import store
from leaper.jit.interrupts import interrupts_between_passes


class KernelCache:
    """Keeps a kernel's machine code in the store. It replaces the dispatcher's own cache."""

    def __init__(self, dispatcher: Any) -> None:
        self._function, self._compile = dispatcher.py_func, dispatcher.compile
        dispatcher._cache, dispatcher.compile = self, self.compile

    def compile(self, signature: Any) -> Any:
        """Load or compile the kernel. If another process is compiling it, wait and load that."""
        with global_compiler_lock, ExitStack() as held:
            with suppress(Exception):
                if not store.load(*(key := self._key(signature))):
                    held.enter_context(store.locked(*key))
                    if gc.isenabled():  # Collecting would take a tenth of the compiler's time.
                        gc.disable()
                        held.callback(gc.enable)
            with interrupts_between_passes():
                return self._compile(signature)

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The stored kernel, or `None`. It uses no runtime, so Numba's compiler stays unloaded."""
        with suppress(Exception):
            if code := store.load(*self._key(signature)):
                return numba.core.compiler.CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        """Store a kernel."""
        with suppress(Exception):
            if not compiled.library.has_dynamic_globals:
                facts, modules = self._key(signature)
                store.save(facts, numba.core.serialize.dumps(compiled._reduce()), modules)

    def _key(self, signature: Any) -> tuple[object, set[str]]:
        """What decides the machine code: some facts, and the modules that can reach the kernel."""
        function = self._function
        cells = [numba.core.serialize.dumps(c.cell_contents) for c in function.__closure__ or ()]
        place = function.__module__, function.__qualname__, function.__code__.co_firstlineno
        classes = [(cls.__module__, cls.__qualname__) for cls in _classes_in(signature)]
        pickled = re.findall(r"leaper(?:\.\w+)+", b"".join(cells).decode("ascii", "replace"))
        modules = {function.__module__, *(module for module, _ in classes), *pickled}
        return (place, cells, list(map(str, signature)), classes, _toolchain()), modules


def _classes_in(kinds: Any) -> Iterator[type]:
    """The named tuples among these Numba types, at any depth. A kernel may inline their methods."""
    for kind in kinds:
        if isinstance(kind, numba.types.BaseNamedTuple):
            yield from (cls for cls in kind.instance_class.__mro__ if cls.__module__ != "builtins")
        if isinstance(kind, numba.types.BaseTuple):
            yield from _classes_in(kind)


class Callback(NamedTuple):
    """A C function's address, the `owner` that keeps its code alive, and a `note` about it."""

    address: int
    owner: object
    note: Any


def load_callback(facts: object) -> Callback | None:
    """The stored C function, or `None`."""
    with suppress(Exception), global_compiler_lock, interrupts_between_passes():
        if code := store.load((facts, _toolchain())):
            machine_code, name, symbols, note = pickle.loads(code)
            if _provide(symbols):
                library = _context().codegen().unserialize_library(machine_code)
                if address := library.get_pointer_to_function(name):
                    return Callback(address, library, note)
    return None


def save_callback(facts: object, function: Any, note: Any) -> None:
    """Store a `cfunc`, unless it holds an address in this process."""
    with suppress(Exception), global_compiler_lock, interrupts_between_passes():
        if not function._library.has_dynamic_globals:
            outside = r'(?m)^(?:declare [^@]*|(?=\S+ = external ))@"?(?!llvm\.)([^"( ]+)'
            symbols = re.findall(outside, function.inspect_llvm())
            machine_code = function._library.serialize_using_object_code()
            stored = machine_code, function.native_name, symbols, note
            store.save((facts, _toolchain()), pickle.dumps(stored))


def inline_resumption(generator: Any) -> None:
    """Have a jitted generator compiled into the loop that reads it, which `forceinline` omits."""
    with suppress(Exception):
        for compiled in generator.overloads.values():
            linked = compiled.library._get_module_for_linking()
            for module in linked.clone(), linked:  # The copy shows whether LLVM accepts it.
                for function in module.functions:
                    if generator.py_func.__qualname__ in function.name:
                        function.add_function_attribute("alwaysinline")
                module.verify()


def _provide(symbols: list[str]) -> bool:
    """Load as little of Numba as defines these symbols, and say whether it does."""
    if not all(map(address_of_symbol, symbols)):
        numba.core.runtime.rtsys.initialize(_context())
    if not all(map(address_of_symbol, symbols)):
        _context().refresh()
    return all(map(address_of_symbol, symbols))


def _context() -> Any:
    return numba.core.registry.cpu_target.target_context


def _toolchain() -> object:
    """Everything besides the source that decides the machine code."""
    versions = sys.version, numba.__version__, llvmlite.__version__, np.__version__
    options = numba.config.BOUNDSCHECK, int(numba.config.OPT)
    return versions, options, _context().codegen().magic_tuple()
