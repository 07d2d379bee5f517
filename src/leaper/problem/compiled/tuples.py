"""`tuple(items)` in a user's function, which Numba lacks because a tuple's length is in its type.

The tuple that people build is a state, as in `t = list(state)`, some changes, and `tuple(t)`. So it
is given a state's length. Any other length raises, and plain Python then takes over.
"""

from functools import cache
from typing import Any

import numpy as np
from numba.core import types
from numba.cpython.unsafe.tuple import tuple_setitem
from numba.extending import overload

MAKER = "__leaper_tuple__"
"""The global that takes the place of `tuple` in calls, where states are tuples."""

_INLINE = {"forceinline": True}


@cache
def tuple_maker(length: int) -> Any:
    """A `tuple` that Numba can compile, for a tuple, or for a list or array of so many integers."""
    zeros = (0,) * length

    def make(items: Any) -> Any:
        return tuple(items)

    def copied(items: Any) -> Any:
        if len(items) != length:
            raise ValueError
        made = zeros
        for i in range(length):
            made = tuple_setitem(made, i, np.int64(items[i]))
        return made

    # Machine code is linked by name, and other processes have named what is on disk.
    copied.__qualname__ = f"tuple_of_{length}"

    @overload(make, jit_options=_INLINE, strict=False)  # type: ignore[untyped-decorator]
    def by_type(items: Any) -> Any:
        if isinstance(items, types.BaseTuple):
            return lambda items: items
        item = getattr(items, "dtype", None)
        return copied if isinstance(item, types.Integer) and item != types.uint64 else None

    return make
