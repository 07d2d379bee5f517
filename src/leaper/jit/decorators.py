"""The three ways in which code is marked for compiling, and the kernels that result.

Marking only makes a note. Numba is imported, and told of the notes, when a kernel is called with a
form of arguments for which the store has no machine code.
"""

import marshal
import os
from collections.abc import Callable
from functools import update_wrapper
from threading import RLock
from typing import Any, ParamSpec, TypeVar, cast

from leaper.jit import store
from leaper.jit.arguments import Form, classes_in, flatten
from leaper.jit.loader import Loaded, MachineCode, toolchain
from leaper.runtime import activity

P = ParamSpec("P")
R = TypeVar("R")
C = TypeVar("C", bound=type)

_DISABLED = os.environ.get("NUMBA_DISABLE_JIT", "").strip("0 ").isdigit()
"""Whether `NUMBA_DISABLE_JIT` is a number other than 0, so that the kernels run as plain Python."""

_COMPILER = "leaper.jit.compiler.entry"

_marked: list[Any] = []
"""The functions, kernels and classes that Numba has yet to be told of."""
_loading = RLock()


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile an entry point when it is first used, and keep the result on disk.

    It takes arrays, numbers and tuples of them, by position. It returns nothing, a number or a
    tuple of numbers.
    """
    if function.__closure__:
        raise TypeError(f"the kernel {function.__qualname__} must take its values as arguments")
    return function if _DISABLED else inlined(cast(Callable[P, R], Kernel(function)))


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """Make a plain function callable from kernels."""
    _marked.append(function)
    return function


def methods(cls: C) -> C:
    """Make a NamedTuple's methods callable from kernels, which are then generic over such types.

    Numba tells these classes apart by name, so each needs its own. A method's name also hides
    any field of that name, in all of them. Instances are made in Python, not in a kernel.
    """
    _marked.append(cls)
    return cls


def make_ready(entry: Callable[..., object], *arguments: Any) -> None:
    """Compile `entry` for arguments like these, or load it from disk."""
    if isinstance(entry, Kernel):
        form: list[Any] = []
        flatten(arguments, [], form)
        entry.loaded(tuple(form))


class Kernel:
    """A function that runs as machine code, of which it has one version for each form."""

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self._function = function
        self._versions: dict[Form, Loaded] = {}

    def __call__(self, *arguments: Any) -> Any:
        words: list[Any] = []
        form: list[Any] = []
        flatten(arguments, words, form)
        return self.loaded(tuple(form)).run(words)

    def __reduce__(self) -> str:
        return self._function.__qualname__

    def loaded(self, form: Form) -> Loaded:
        """The version for this form: from memory, from the store, or from the compiler."""
        if version := self._versions.get(form):
            return version
        with _loading:
            if form not in self._versions:
                self._versions[form] = Loaded(self._machine_code(form))
            return self._versions[form]

    def _machine_code(self, form: Form) -> MachineCode:
        """If another process is compiling the same code, this waits and then loads that."""
        function = self._function
        place = function.__module__, function.__qualname__, function.__code__.co_firstlineno
        modules = {_COMPILER, function.__module__, *(cls.__module__ for cls in classes_in(form))}
        try:
            facts = place, form, toolchain()
            stored = store.load(facts, modules)
        except OSError:  # Without its source files, as in a frozen program, code has no key.
            return _compile(function, form)
        if not stored:
            with activity.doing("compiling (first use only)"), store.locked(facts, modules):
                if not (stored := store.load(facts, modules)):
                    stored = marshal.dumps(tuple(_compile(function, form)))
                    store.save(facts, stored, modules)
        return MachineCode(*marshal.loads(stored))


def _compile(function: Callable[..., Any], form: Form) -> MachineCode:
    from leaper.jit.compiler import entry, registry

    while _marked:  # Another thread may be adding to its end.
        registry.register(_marked[0])
        del _marked[0]
    return entry.compile_kernel(function, form)
