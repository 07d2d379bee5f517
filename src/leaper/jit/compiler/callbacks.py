"""A user's compiled functions in the store. Unlike kernels, they may need Numba's runtime.

Numba has no public interface for this. Should its internals change, that costs only time.
"""

import pickle
import re
from contextlib import suppress
from typing import Any, NamedTuple

import numba
from llvmlite.binding import address_of_symbol
from numba import config
from numba.core.compiler_lock import global_compiler_lock

from leaper.jit import store
from leaper.jit.compiler.interrupts import interrupts_between_passes
from leaper.jit.loader import toolchain


class Callback(NamedTuple):
    """A C function's address, the `owner` that keeps its code alive, and a `note` about it."""

    address: int
    owner: object
    note: Any


def is_disabled() -> bool:
    """Whether Numba's settings turn compiling off."""
    return bool(config.DISABLE_JIT)


def load_callback(facts: object) -> Callback | None:
    """The stored C function, or `None`."""
    with suppress(Exception), global_compiler_lock, interrupts_between_passes():
        if code := store.load((facts, toolchain())):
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
            store.save((facts, toolchain()), pickle.dumps(stored))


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
