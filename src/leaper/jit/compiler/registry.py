"""Telling Numba of the functions and classes that kernels use, and of the types of arguments."""

import inspect
from collections.abc import Iterator
from types import NoneType
from typing import Any

import numba
import numpy as np
from numba.core import types
from numba.extending import models, overload, overload_method, register_model

from leaper.jit.arguments import CONTIGUOUS, WRITEABLE, Form
from leaper.jit.compiler import instructions, vectors  # noqa: F401 (They register themselves.)
from leaper.jit.compiler.pipeline import HelperCompiler

# Without Numba's runtime there is no reference counting, and so nothing to slow a method call.
OPTIONS = {
    "_nrt": False,
    "error_model": "numpy",
    "forceinline": True,
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
}
_HELPER = {**OPTIONS, "pipeline_class": HelperCompiler}

_classes: list[type] = []
_method_names: set[str] = set()


class _WithMethods(types.NamedTuple):  # type: ignore[misc]
    """The Numba type of a class with `methods`. Other people's named tuples never have it."""


register_model(_WithMethods)(models.TupleModel)


def register(marked: Any) -> None:
    """Let kernels call a function, another kernel, or the methods of a class."""
    if not isinstance(marked, type):
        function = inspect.unwrap(marked)
        overload(marked, jit_options=_HELPER, strict=False)(lambda *_, **__: function)
        return
    _classes.append(marked)
    for name, member in vars(marked).items():
        if inspect.isfunction(member) and name[0] != "_" and name not in _method_names:
            _method_names.add(name)
            _overload_method(name, inspect.signature(member))


def _overload_method(name: str, signature: inspect.Signature) -> None:
    def choose(self: Any, *arguments: Any) -> Any:
        return getattr(self.instance_class, name, None)

    vars(choose)["__signature__"] = signature
    overload_method(_WithMethods, name, strict=False, jit_options=_HELPER)(choose)


def types_of(form: Form) -> tuple[Any, ...]:
    """The Numba type of each argument."""
    items = iter(form)
    return tuple(_type_of(item, items) for item in items)


def _type_of(item: Any, following: Iterator[Any]) -> Any:
    if isinstance(item, tuple):
        dtype, dimensions, flags = item
        layout = "C" if flags & CONTIGUOUS else "A"
        return types.Array(numba.from_dtype(dtype), dimensions, layout, not flags & WRITEABLE)
    if item is NoneType:
        return types.none
    if not issubclass(item, tuple):
        return numba.from_dtype(np.dtype(item))
    members = [_type_of(next(following), following) for _ in range(next(following))]
    if issubclass(item, tuple(_classes)):
        return _WithMethods(members, item)
    return types.BaseTuple.from_types(members, item)
