"""Every JIT option, and the three ways in which code is compiled."""

import inspect
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import numba
from numba.core import types
from numba.extending import models, overload_method, register_jitable, register_model, typeof_impl

from leaper.jit.internals import KernelCache
from leaper.jit.pipeline import HelperCompiler, KernelCompiler
from leaper.runtime import activity

P = ParamSpec("P")
R = TypeVar("R")
C = TypeVar("C", bound=type)

# Without Numba's runtime there is no reference counting, and so nothing to slow a method call.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INLINED = {**_OPTIONS, "forceinline": True, "pipeline_class": HelperCompiler}

DISABLED = bool(numba.config.DISABLE_JIT)
"""Whether `NUMBA_DISABLE_JIT` makes the kernels run as plain Python."""

_method_names: set[str] = set()


class _WithMethods(types.NamedTuple):  # type: ignore[misc]
    """The Numba type of a class with `methods`. Other people's named tuples never have it."""


register_model(_WithMethods)(models.TupleModel)


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile an entry point when it is first used, and keep the result on disk."""
    compiled = numba.njit(nogil=True, pipeline_class=KernelCompiler, **_OPTIONS)(function)
    if not DISABLED:
        KernelCache(compiled)
    return cast(Callable[P, R], compiled)


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """Make a plain function callable from kernels."""
    register_jitable(**_INLINED)(function)
    return function


def methods(cls: C) -> C:
    """Make a NamedTuple's methods callable from kernels, which are then generic over such types.

    Numba tells these classes apart by name, so each needs its own. A method's name also hides
    any field of that name, in all of them. Instances are made in Python, not in a kernel.
    """
    typeof_impl.register(cls)(
        lambda value, context: _WithMethods([typeof_impl(item, context) for item in value], cls)
    )
    for name, member in vars(cls).items():
        if inspect.isfunction(member) and name[0] != "_" and name not in _method_names:
            _method_names.add(name)
            _overload(name, inspect.signature(member))
    return cls


def make_ready(entry: Any, *arguments: Any) -> None:
    """Compile `entry` for arguments like these, or load it from disk."""
    if DISABLED:
        return
    signature = tuple(map(numba.typeof, arguments))
    if signature not in entry.overloads:
        with activity.doing("compiling (first use only)"):
            entry.compile(signature)


def _overload(name: str, signature: inspect.Signature) -> None:
    def choose(self: Any, *arguments: Any) -> Any:
        return getattr(self.instance_class, name, None)

    vars(choose)["__signature__"] = signature
    overload_method(_WithMethods, name, strict=False, jit_options=_INLINED)(choose)
