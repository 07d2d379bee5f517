"""States and `data` as rows of words, which Python writes and compiled code reads."""

from collections import namedtuple
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import count
from types import SimpleNamespace
from typing import Any

import numba
import numpy as np
from numba.core import cgutils, types
from numba.extending import intrinsic

from leaper.errors import InputError, quote
from leaper.jit.bits import Array
from leaper.model.numbers import exact

WORDS = types.CPointer(types.int64)

OPTIONS = {
    "boundscheck": True,
    "forceinline": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}
"""How Numba compiles a user's functions and the code around them."""

_MOST_WORDS = 1000


class Data:
    """A problem's `data`: its Numba `type`, its `words`, and the `arrays` that they point into.

    A number is one word, and an array is its address and then its sides.
    """

    def __init__(self, data: object) -> None:
        self.words: list[int] = []
        self.arrays: list[Array] = []
        self.type = None if data is None else self._add(data)

    def _add(self, value: Any) -> Any:
        if len(self.words) > _MOST_WORDS:
            raise InputError("data holds over 1,000 separate numbers; put them in a NumPy array")
        if isinstance(value, tuple) and not hasattr(value, "_fields"):
            return types.Tuple(list(map(self._add, value)))
        if isinstance(value, dict) and value and all(isinstance(key, str) for key in value):
            return types.LiteralStrKeyDict(
                {types.literal(k): self._add(v) for k, v in value.items()}
            )
        if record := _fields(value):
            parts = list(map(self._add, record.values()))
            return types.BaseTuple.from_types(parts, _record_class(*record))
        if type(value) in (np.ndarray, np.memmap) and value.ndim and value.dtype.kind in "biuf":
            self.arrays.append(array := supported(np.require(np.asarray(value), None, ["C", "A"])))
            self.words += [array.ctypes.data, *array.shape]
            return types.Array(numba.from_dtype(array.dtype), array.ndim, "C", readonly=True)
        return self._add_number(value)

    def _add_number(self, value: object) -> Any:
        number = exact(value)
        if isinstance(number, int) and -(2**63) <= number < 2**63:
            self.words.append(number)
            return types.boolean if isinstance(value, bool | np.bool_) else types.int64
        if isinstance(value, float | np.floating):
            self.words.append(int(np.float64(value).view(np.int64)))
            return types.float64
        holds = (
            "NumPy arrays and 64-bit numbers, alone or in a tuple, a dataclass or a dict by name"
        )
        raise InputError(f"data holds {quote(value)}; with jit=True it may hold {holds}")


def supported(array: Array) -> Array:
    """The same numbers in a type that Numba has, if there is one."""
    if array.dtype.kind == "f" and array.dtype.itemsize not in (4, 8):
        if not np.array_equal(doubles := array.astype(np.float64), array, equal_nan=True):
            raise InputError(f"found an array of {array.dtype}; jit=True has at most 64 bits")
        return doubles
    return array.astype(array.dtype.newbyteorder("="), copy=False)


def state_type(state: object) -> Any:
    """The Numba type of states like this one."""
    if isinstance(state, tuple):
        return types.BaseTuple.from_types([types.int64] * len(state), type(state))
    return types.int64


def loader(kind: Any, offset: int = 0) -> Any:
    """A compiled function that reads a value of this type, `offset` words past a pointer."""

    @intrinsic  # type: ignore[untyped-decorator]
    def load(context: Any, pointer: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            words = (builder.load(cgutils.gep(builder, values[0], i)) for i in count(offset))
            return _assemble(context, builder, kind, words)

        return kind(WORDS), emit

    return load


@intrinsic  # type: ignore[untyped-decorator]
def store(context: Any, pointer: Any, row: Any, state: Any) -> Any:
    """Write an integer, or a tuple of them, as a row of words."""
    several = isinstance(state, types.BaseTuple)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        from leaper.problem.compiled.overflow import Guards, Value

        items = cgutils.unpack_tuple(builder, values[2]) if several else [values[2]]
        first = builder.gep(values[0], [builder.mul(values[1], cgutils.intp_t(len(items)))])
        for i, (item, kind) in enumerate(zip(items, state if several else [state], strict=True)):
            Guards(context, builder).conversion(Value(item, kind), types.int64)
            word = context.cast(builder, item, kind, types.int64)
            builder.store(word, cgutils.gep(builder, first, i))
        return context.get_dummy_value()

    return types.none(WORDS, types.int64, state), emit


def _assemble(context: Any, builder: Any, kind: Any, words: Iterator[Any]) -> Any:
    if isinstance(kind, types.BaseTuple | types.LiteralStrKeyDict):
        parts = [_assemble(context, builder, part, words) for part in kind.types]
        return context.make_tuple(builder, kind, parts)
    if kind == types.float64:
        return builder.bitcast(next(words), context.get_value_type(kind))
    if not isinstance(kind, types.Array):
        return context.cast(builder, next(words), types.int64, kind)
    array, item = context.make_array(kind)(context, builder), context.get_data_type(kind.dtype)
    data = builder.inttoptr(next(words), item.as_pointer())
    shape = [next(words) for _ in range(kind.ndim)]
    strides = [cgutils.intp_t(context.get_abi_sizeof(item))]
    for side in shape[:0:-1]:
        strides.insert(0, builder.mul(side, strides[0]))
    context.populate_array(
        array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None
    )
    return array._getvalue()


def _fields(value: Any) -> dict[str, Any]:
    """The attributes of a named tuple, a dataclass or a namespace."""
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return dict(value._asdict())
    if is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return vars(value) if isinstance(value, SimpleNamespace) else {}


@cache
def _record_class(*names: str) -> type:
    """Numba tells named tuples apart by their class's name, so this one spells its fields."""
    return namedtuple("Data_" + "".join(f"{len(name)}{name}" for name in names), names, rename=True)
