"""What a user's function names, and which of those things belong to a library."""

import dis
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

PACKAGES = {"leaper", "llvmlite", "networkx", "numba", "numpy", "scipy"}
"""The packages that count as libraries, besides Python's own."""

_STANDARD_FOLDER = os.path.dirname(os.path.realpath(os.__file__))


class Names(NamedTuple):
    """The global `variables` and the `attributes` that code names, and its `import` statements."""

    variables: frozenset[str]
    attributes: frozenset[str]
    imports: tuple[tuple[str, int, tuple[str, ...]], ...]


@lru_cache(maxsize=1024)
def names_in(code: CodeType) -> Names:
    """The names in a function's code, with those in its comprehensions and inner functions."""
    steps = [step for step in _instructions(code) if step.opname != "EXTENDED_ARG"]
    return Names(
        frozenset(step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")),
        frozenset(step.argval for step in steps if step.opname in ("LOAD_ATTR", "LOAD_METHOD")),
        tuple(
            (step.argval, steps[i - 2].argval, steps[i - 1].argval or ())
            for i, step in enumerate(steps)
            if step.opname == "IMPORT_NAME"
        ),
    )


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def closure_of(function: FunctionType) -> dict[str, Any]:
    """The variables of enclosing functions that a function reads, where they have a value."""
    values = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):
            values[name] = cell.cell_contents
    return values


def declared(jitted: Any) -> list[Any]:
    """The signatures to which a function with Numba's decorator is restricted, if any."""
    return [] if jitted._can_compile else list(jitted.nopython_signatures)


def library_name(value: Any) -> str | None:
    """The full name of a function or class of a library, under which that library has it."""
    home, name = getattr(value, "__module__", None), getattr(value, "__name__", None)
    known = isinstance(name, str) and names_a_library(home)
    return (
        f"{home}.{name}" if known and vars(sys.modules[str(home)]).get(str(name)) is value else None
    )


def is_library(module: ModuleType) -> bool:
    """Whether a module is part of Python or of a package that Leaper knows, so nobody edits it.

    A user's own `wave.py` is not, so this goes by where a module lies and not by its name alone.
    """
    top = sys.modules.get(module.__name__.partition(".")[0])
    spec = getattr(top, "__spec__", None)
    if spec is None or sys.modules.get(module.__name__) is not module:
        return False
    if spec.name in PACKAGES:
        return spec.submodule_search_locations is not None
    return spec.name in sys.stdlib_module_names and _is_standard(spec.origin)


@cache
def _is_standard(origin: str | None) -> bool:
    if origin in (None, "built-in", "frozen"):
        return origin is not None
    folders = _STANDARD_FOLDER, os.path.join(os.path.realpath(sys.base_exec_prefix), "DLLs")
    path = os.path.realpath(str(origin))
    return path.startswith(tuple(f + os.sep for f in folders)) and "site-packages" not in path


def names_a_library(name: object) -> bool:
    """Whether this is the name of a loaded module that `is_library`."""
    module = sys.modules.get(str(name))
    return isinstance(module, ModuleType) and is_library(module)
