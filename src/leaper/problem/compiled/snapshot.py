"""A private copy of a user's function, and of everything that it reads, for Numba to compile.

Numba freezes globals, closure cells and defaults into the machine code. That code may be used
again only while all of them are the same, in the function and in each helper that it calls.
"""

from types import CellType, FunctionType, ModuleType
from typing import Any
from uuid import uuid4
from weakref import WeakKeyDictionary

import numba
import numpy as np

from leaper.errors import InputError
from leaper.problem.compiled.arguments import OPTIONS, supported
from leaper.problem.compiled.tuples import MAKER, tuple_maker
from leaper.problem.digest import digest
from leaper.problem.introspection import (
    closure_of,
    declared,
    is_library,
    library_name,
    names_in,
)

_MOST_ITEMS = 256
"""In a constant collection, at any depth. Compiling takes time for each one."""
_COLLECTIONS = tuple, list, set, frozenset
_KEPT_OPTIONS = "error_model", "fastmath"

_first_called_here: WeakKeyDictionary[Any, str] = WeakKeyDictionary()
"""The digest of each jitted helper that had not yet been compiled when Leaper met it."""


class Snapshot:
    """`digest` changes with anything that the function does or reads.

    Where that cannot be known, it is new every time and `lasting` is false. Once `jitted` has run,
    `functions` lists the function and its helpers, and `collections` describes each variable that
    they read and that Numba may have no constant for.
    """

    def __init__(self, function: FunctionType, purpose: object) -> None:
        text, unknown, jitted = digest((purpose, function))
        for helper in jitted:
            _refresh(helper)
        self.digest = uuid4().hex if unknown else text
        self.lasting = not unknown
        self.functions: list[FunctionType] = []
        self.collections: dict[str, str] = {}
        self._function = function
        self._copies: dict[object, Any] = {}
        self._scope: dict[str, Any] = {"__name__": __name__}

    def jitted(self, state_length: int | None = None) -> Any:
        """A private copy for Numba, so the user's own functions stay as they are.

        If states are tuples, its calls of `tuple` make one of their length.
        """
        if state_length:
            self._scope[MAKER] = tuple_maker(state_length)
        return self._copy_function(self._function)

    def _copy(self, value: Any, attributes: frozenset[str] = frozenset()) -> Any:
        """A constant for Numba. Of a user's module it has only the `attributes` that are named."""
        if isinstance(unwrapped(value), FunctionType) and not library_name(value):
            return self._copies.get(value) or self._copy_function(value)
        if isinstance(value, np.ndarray | np.generic):
            return supported(np.array(value, order="C"))[()]
        if isinstance(value, ModuleType) and not is_library(value):
            return self._copies.get((value, attributes)) or self._copy_module(value, attributes)
        # Numba takes no list or set as a constant, and a tuple reads the same.
        if type(value) in _COLLECTIONS:
            return tuple(map(self._copy, value))
        if isinstance(value, tuple) and hasattr(value, "_make"):
            return value._make(map(self._copy, value))
        return value

    def _copy_module(self, module: ModuleType, attributes: frozenset[str]) -> ModuleType:
        copy = self._copies[module, attributes] = ModuleType(f"module_{uuid4().hex}")
        for name in sorted(attributes):
            if hasattr(module, name):
                vars(copy)[name] = self._read(name, getattr(module, name), attributes)
        return copy

    def _copy_function(self, given: Any) -> Any:
        from leaper.problem.compiled.integers import exactly_jitted

        self.functions.append(function := unwrapped(given))
        code, names = function.__code__, names_in(function.__code__)
        cells = {name: CellType() for name in code.co_freevars}
        scope = dict(self._scope)
        defaults, keywords = function.__defaults__ or (), function.__kwdefaults__ or {}
        if len(keywords) == code.co_kwonlyargcount:  # Numba needs them to be ordinary arguments.
            code = code.replace(co_argcount=code.co_argcount + len(keywords), co_kwonlyargcount=0)
            defaults += tuple(keywords[name] for name in code.co_varnames if name in keywords)
        defaults = tuple(self._read("a default", value, frozenset()) for value in defaults)
        copy = FunctionType(code, scope, function.__name__, defaults or None, tuple(cells.values()))
        # Machine code is linked by name, and other processes have named what is on disk.
        copy.__qualname__ = f"{function.__name__}_{len(self.functions)}_{self.digest[:32]}"
        if given is function:
            jitted = exactly_jitted(copy)
        else:  # Plain Python runs this one compiled too, so it keeps Numba's arithmetic.
            kept = {k: v for k, v in given.targetoptions.items() if k in _KEPT_OPTIONS}
            jitted = numba.njit(locals=given.locals, **OPTIONS, **kept)(copy)
        self._copies[given] = jitted
        read = {k: v for k, v in function.__globals__.items() if k in names.variables}
        self._require_native(given, [*read.values(), *closure_of(function).values()])
        for name, value in read.items():
            scope[name] = self._read(name, value, names.attributes)
        for name, value in closure_of(function).items():
            cells[name].cell_contents = self._read(name, value, names.attributes)
        if given is not function and (signatures := declared(given)):
            for signature in signatures:
                jitted.compile(signature)
            jitted.disable_compile()
        if "print" in names.variables:
            self.lasting = False  # It reaches Python through an address in this process.
        return jitted

    def _read(self, name: str, value: Any, attributes: frozenset[str]) -> Any:
        if (count := _count_items(value)) > _MOST_ITEMS:
            code = self.functions[0].__code__
            found = f"{name} is a {type(value).__name__} of {count:,} items in all"
            remedy = f"jit=True reads at most {_MOST_ITEMS}; pass an array as data="
            place = f"{code.co_filename}, line {code.co_firstlineno}"
            raise InputError(f"{place}: {found}, but {remedy}")
        if isinstance(value, dict):
            self.collections[name] = f"{type(value).__name__} of {len(value):,} items"
        elif isinstance(value, list) and any(isinstance(item, list) for item in value):
            self.collections[name] = "list of lists"
        return self._copy(value, attributes)

    @staticmethod
    def _require_native(given: Any, read: list[Any]) -> None:
        """Refuse code that calls back into Python, which a kernel's thread cannot do."""
        code = unwrapped(given).__code__
        forced = getattr(given, "targetoptions", {}).get("forceobj")
        if (
            forced
            or "objmode" in names_in(code).attributes
            or any(v is numba.objmode for v in read)
        ):
            place = f"{code.co_filename}, line {code.co_firstlineno}"
            remedy = "rewrite it for Numba's nopython mode, or leave out jit=True"
            raise InputError(f"{place}: {code.co_name} uses Numba's object mode; {remedy}")


def _count_items(value: object) -> int:
    """The number of values in nested collections. An array counts as one."""
    return max(1, sum(map(_count_items, value))) if isinstance(value, _COLLECTIONS) else 1


def _refresh(helper: Any) -> None:
    """Compile a user's jitted helper again if it has gone stale since Leaper's own calls of it.

    Checks and replay call it from plain Python, which freezes the values that it reads.
    """
    if helper in _first_called_here or not helper.overloads:
        now = digest(helper).text
        if _first_called_here.setdefault(helper, now) != now:
            _first_called_here[helper] = now
            helper.recompile()


def unwrapped(value: Any) -> Any:
    """The Python function behind a jitted one, whose own machine code may be stale."""
    return value.py_func if numba.extending.is_jitted(value) else value
