"""A kernel's arguments as machine words, and their *form*, which decides what code must run.

A number is one word. An array is one word too, the address of NumPy's object, from which the
machine code reads its data, shape and strides. A tuple is the words of its items.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy import ndarray

Form = tuple[Any, ...]
"""An item for each value, depth first: a number's class, a tuple's class followed by its length,
or an array's `(dtype, dimensions, flags)`."""

CONTIGUOUS = 0x1
WRITEABLE = 0x400
"""These two are the bits of NumPy's `flags.num` that a form keeps."""

_FLAGS = CONTIGUOUS | WRITEABLE


def flatten(values: Iterable[Any], words: list[Any], form: list[Any]) -> None:
    """Add the values' words and their form to those lists. It runs at every call of a kernel."""
    for value in values:
        kind = type(value)
        if kind is int or kind is float or kind is bool:
            words.append(value)
            form.append(kind)
        elif isinstance(value, ndarray):
            words.append(id(value))
            form.append((value.dtype, value.ndim, value.flags.num & _FLAGS))
        elif isinstance(value, tuple):
            form += kind, len(value)
            flatten(value, words, form)
        elif isinstance(value, np.integer | np.floating | np.bool_):
            words.append(value.item())
            form.append(kind)
        elif value is None:
            words.append(0)
            form.append(kind)
        else:
            raise TypeError(f"a kernel takes arrays, numbers and tuples, not {kind.__name__}")


def classes_in(form: Form) -> Iterator[type]:
    """The named tuples in a form, with their bases. A kernel may inline their methods."""
    for item in form:
        if isinstance(item, type) and issubclass(item, tuple):
            yield from (cls for cls in item.__mro__ if cls.__module__ != "builtins")
