"""A digest of a user's functions and of everything that they read.

Compiled code and a checkpoint's bounds may be used again only while this digest is the same.
"""

import copyreg
import os
import sys
from collections.abc import ItemsView, Iterator, KeysView, ValuesView
from enum import Enum
from functools import cached_property
from hashlib import sha256
from types import CodeType, FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any, NamedTuple

from leaper.problem.introspection import (
    PACKAGES,
    closure_of,
    declared,
    is_library,
    library_name,
    names_a_library,
    names_in,
)

_LITERALS = {type(None), bool, float, complex, bytes, range, type(...)}
_STATELESS = {
    "_abc_data",
    "_tuplegetter",
    "getset_descriptor",
    "lock",
    "member_descriptor",
    "RLock",
}
"""The names of Python's own types whose instances hold nothing that a result could depend on."""
_BOOKKEEPING = {
    *("__annotate_func__", "__annotations__", "__annotations_cache__", "__dataclass_fields__"),
    *("__dataclass_params__", "__doc__", "__firstlineno__", "__module__", "__orig_bases__"),
    *("__parameters__", "__signature__", "__slotnames__", "_value2member_map_"),
}
"""The attributes of classes and functions that Python keeps for itself."""


class Digest(NamedTuple):
    """`text` is the same in every process for an equal value.

    `unknown` names the type of each object that could not be looked into. If there is one, equal
    texts prove nothing, and the value must count as changed. `jitted` lists the functions with
    Numba's decorator that were met, each after those that it calls.
    """

    text: str
    unknown: tuple[str, ...]
    jitted: tuple[Any, ...] = ()


def digest(value: object) -> Digest:
    """The digest of a value, with its functions' code and all that the code can name."""
    reader = _Reader()
    try:
        parts = [reader.of(value), *reader.module_attributes(), *reader.process_settings()]
    except RecursionError:
        return Digest("", ("deeply nested object",))
    return Digest(_hashed(" ".join(parts)), tuple(sorted(reader.unknown)), tuple(reader.jitted))


class _Reader:
    """Turns objects into text, and notes the modules, names and strings that it meets."""

    def __init__(self) -> None:
        self.unknown: set[str] = set()
        self.jitted: list[Any] = []
        self._texts: dict[int, tuple[object, str]] = {}  # The object stays, so that its id does.
        self._depth = 0
        self._namespaces: dict[int, dict[str, Any]] = {}
        self._names = {"__getattr__"}
        self._strings: set[str] = set()

    def of(self, value: Any) -> str:
        """The text for a value."""
        if type(value) is int:
            return hex(value)
        if type(value) is str:
            self._strings.add(value)
            return repr(value)
        if type(value) in _LITERALS:
            return repr(value)
        if id(value) not in self._texts:
            self._texts[id(value)] = value, f"<cycle to depth {self._depth}>"
            self._depth += 1
            self._texts[id(value)] = value, _hashed(" ".join(self._parts(value)))
            self._depth -= 1
        return self._texts[id(value)][1]

    def module_attributes(self) -> list[str]:
        """Each attribute of the user's modules that any of the code or strings names.

        A module can be passed from one function to another, so names are not matched to modules.
        """
        found: dict[tuple[int, str], str] = {}
        while named := sorted(
            (str(scope.get("__name__")), name, key)
            for key, scope in self._namespaces.items()
            for name in scope
            if (name in self._names or name in self._strings) and (key, name) not in found
        ):
            for module, name, key in named:
                value = None if name == "__builtins__" else self._namespaces[key][name]
                found[key, name] = f"{module}.{name}={self.of(value)}"
        return list(found.values())

    def process_settings(self) -> Iterator[str]:
        """The environment variables that strings name, and the arguments, if code reads them."""
        if not self._names.isdisjoint(("environ", "getenv")) or id(os.environ) in self._texts:
            for name in sorted(self._strings.intersection(os.environ)):
                yield repr((name, os.environ[name]))
        if "argv" in self._names:
            yield repr(sys.argv[1:])

    def _parts(self, value: Any) -> list[str]:
        kind = type(value)
        if kind in (tuple, list) or (isinstance(value, ValuesView) and _is_built_in(kind)):
            return [kind.__name__, *map(self.of, value)]
        if kind in (set, frozenset) or (
            isinstance(value, KeysView | ItemsView) and _is_built_in(kind)
        ):
            return [kind.__name__, *sorted(map(self.of, value))]
        if kind in (dict, MappingProxyType):
            return ["dict", *sorted(f"{self.of(k)}:{self.of(v)}" for k, v in value.items())]
        if isinstance(value, ModuleType):
            if not is_library(value):
                self._namespaces[id(vars(value))] = vars(value)
            return ["module", value.__name__]
        if isinstance(value, CodeType):
            self._names.update(value.co_names)
            names = value.co_names, value.co_varnames, value.co_freevars, value.co_cellvars
            counts = value.co_argcount, value.co_kwonlyargcount, value.co_flags
            body = value.co_code, value.co_exceptiontable
            return [repr((names, counts, body)), self.of(value.co_consts)]
        contents = self._function(value) if kind is FunctionType else self._object(value)
        return list(map(self.of, contents))

    def _function(self, function: FunctionType) -> list[object]:
        code, scope = function.__code__, function.__globals__
        if name := library_name(function):
            self._names.add(function.__name__)
            return [name]
        if names_a_library(home := scope.get("__name__")):
            self._names.add(code.co_name)
            return [f"{home}.{code.co_qualname}", closure_of(function)]
        names = names_in(code)
        if not names.variables.isdisjoint(("eval", "exec", "globals")):
            self._namespaces[id(scope)] = scope
        read = {name: scope[name] for name in names.variables if name in scope}
        imported = [_imported(scope, *statement) for statement in names.imports]
        defaults = function.__defaults__, function.__kwdefaults__
        return [code, defaults, closure_of(function), read, imported, _attributes(function)]

    def _object(self, value: Any) -> list[object]:
        kind = type(value)
        if isinstance(value, type):
            if library_name(value) or _is_built_in(value):
                return [f"{value.__module__}.{value.__qualname__}"]
            return [value.__name__, kind, value.__bases__, _attributes(value)]
        if isinstance(value, MethodType):
            return [value.__func__, value.__self__]
        if isinstance(value, staticmethod | classmethod):
            return [kind, value.__func__]
        if isinstance(value, property | cached_property):
            return [kind, getattr(value, "fget", None), getattr(value, "func", None)]
        if isinstance(value, Enum):
            return [kind, value.name, value.value, _attributes(value)]
        if value is os.environ or any(value is stream for stream in (sys.stdout, sys.stderr)):
            return ["of the process"]
        if kind.__name__ in _STATELESS and names_a_library(kind.__module__):
            return [kind.__name__]
        if kind.__module__ == "numpy" and hasattr(value, "tobytes") and not value.dtype.hasobject:
            return [kind, repr(value.dtype), value.shape, sha256(value.tobytes()).digest()]
        if kind.__module__.startswith("numba."):
            return self._of_numba(value)
        return _pickled(value) or self._unknown(value)

    def _of_numba(self, value: Any) -> list[object]:
        """What decides the behaviour of one of Numba's types, or of a function that it compiles."""
        if isinstance(value, sys.modules["numba"].types.Type):
            return [repr(value)]
        if not (hasattr(value, "py_func") and hasattr(value, "targetoptions")):
            return self._unknown(value)
        code = self.of(value.py_func)
        self.jitted.append(value)
        return [code, list(map(str, declared(value))), value.locals, value.targetoptions]

    def _unknown(self, value: object) -> list[object]:
        self.unknown.add(type(value).__name__)
        return [type(value).__name__]


def _pickled(value: Any) -> list[object] | None:
    """What `pickle` would store of an object, if it can store it."""
    reduce: Any = copyreg.dispatch_table.get(type(value))
    try:
        reduced = reduce(value) if reduce else value.__reduce_ex__(4)
        if isinstance(reduced, str):  # It is stored by name, as `len` or a cached function is.
            home = getattr(value, "__module__", None)
            return [type(value), f"{home}.{reduced}", getattr(value, "__wrapped__", None)]
        build, arguments, state, items, pairs = (*reduced, None, None, None)[:5]
        return [type(value), build, arguments, state, list(items or ()), dict(pairs or ())]
    except Exception:
        return None


def _attributes(value: object) -> dict[str, Any]:
    return {name: item for name, item in vars(value).items() if name not in _BOOKKEEPING}


def _imported(scope: dict[str, Any], name: str, level: int, wanted: tuple[str, ...]) -> object:
    """What an `import` inside a function gives."""
    if not level and name.partition(".")[0] in PACKAGES:
        return name
    try:
        return __import__(name, scope, None, wanted, level)
    except ImportError:
        return None


def _is_built_in(kind: type) -> bool:
    """Whether a class is written in C, so that it has no attributes that could change."""
    immutable_type, heap_type = 1 << 8, 1 << 9
    return bool(kind.__flags__ & immutable_type or not kind.__flags__ & heap_type)


def _hashed(text: str) -> str:
    return sha256(text.encode(errors="backslashreplace")).hexdigest()
