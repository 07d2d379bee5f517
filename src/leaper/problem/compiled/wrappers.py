"""The compiled code between a kernel and a user's function.

Each is `int64 f(state, children, costs, room, context)`, on pointers to words. A float travels as
its bits. A C function cannot raise, so it leaves a fault in `context`.
"""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.core import types
from numba.extending import intrinsic

from leaper.jit.bits import Array
from leaper.jit.compiler.callbacks import inline_resumption
from leaper.jit.interface import NEVER
from leaper.problem.compiled.arguments import OPTIONS, WORDS, loader, store

# The places in `context`: the first fault, and whether the search adds floats. From STATE there is
# the state at the fault, and then `data`.
FAULT, REAL, STATE = range(3)

RAISED, BAD_COST, TOO_MANY_MOVES = 1, 2, 3

MOST_WHOLE_COST = 2**40
MOST_FLOAT_COST = 1e280
"""No path of such moves is long enough for its cost to overflow."""

_SIGNATURE = types.int64(WORDS, WORDS, WORDS, types.int64, WORDS)
_PLACES = {"neighbors": (None, None), "edges": (0, 1), "moves": (1, 2)}
"""Where an item has its state and its cost."""

_inline = numba.njit(inline="always")


class Misshapen(Exception):
    """The function compiles, but gives the wrong kind of value."""


class Role(NamedTuple):
    """The keyword whose shape a function has, and the Numba types of a state and of `data`."""

    kind: str
    state: Any
    data: Any

    @property
    def tuple_length(self) -> int | None:
        """The items in a state, if it is a tuple."""
        return len(self.state) if isinstance(self.state, types.BaseTuple) else None

    @property
    def width(self) -> int:
        """The words in a state."""
        return self.tuple_length or 1

    @property
    def data_offset(self) -> int:
        """Where the words of `data` begin in `context`."""
        return STATE + self.width


def wrap(function: Any, role: Role, name: str) -> tuple[Any, bool]:
    """A C function that calls the jitted one, and whether the costs that it gives are floats."""
    arguments = (role.state,) if role.data is None else (role.state, role.data)
    typing = numba.core.registry.cpu_target.typing_context
    result = typing.resolve_function_type(types.Dispatcher(function), arguments, {}).return_type
    call = _caller(function, role)
    real = False
    if role.kind == "is_goal":
        body = _goal_test(call)
    elif role.kind == "heuristic":
        _require(_is_number(result), "return a number", result)
        body = _estimate(call)
    else:
        inline_resumption(function)
        body, real = _successors(call, result, role)
    return _guarded(body, role, name), real


def _caller(function: Any, role: Role) -> Any:
    state_at = loader(role.state)
    if role.data is None:
        return _inline(lambda state, context: function(state_at(state)))
    data_in = loader(role.data, role.data_offset)
    return _inline(lambda state, context: function(state_at(state), data_in(context)))


def _guarded(body: Callable[..., int], role: Role, name: str) -> Any:
    """`body` as a C function. A negative result is a fault, and so is an exception."""
    body.__qualname__ = f"body_{name}"
    inner = numba.njit(**OPTIONS)(body)
    width = role.width

    def guarded(state: Array, children: Array, costs: Array, room: int, context: Array) -> int:
        try:
            result: int = inner(state, children, costs, room, context)
        except Exception:
            result = -RAISED
        if result < 0 and not context[FAULT]:
            context[FAULT] = -result
            for w in range(width):
                context[STATE + w] = state[w]
        return max(result, 0)

    guarded.__qualname__ = f"guarded_{name}"
    return numba.cfunc(_SIGNATURE)(guarded)


def _goal_test(call: Any) -> Callable[..., int]:
    return lambda state, children, costs, room, context: 1 if call(state, context) else 0


def _estimate(call: Any) -> Callable[..., int]:
    def estimate(state: Array, children: Array, costs: Array, room: int, context: Array) -> int:
        h = call(state, context)
        if not h > 0:
            return 0
        if context[REAL]:
            return int(np.float64(h).view(np.int64))
        return NEVER if h == inf else NEVER // 4 if h > NEVER // 4 else int(np.int64(h))

    return estimate


def _successors(call: Any, result: Any, role: Role) -> tuple[Callable[..., int], bool]:
    iterable = _iterable(result)
    split, cost_type = _splitter(iterable, role)
    uniform = _converter(iterable)
    real = isinstance(cost_type, types.Float)
    most = MOST_FLOAT_COST if real else MOST_WHOLE_COST

    def fill(state: Array, children: Array, costs: Array, room: int, context: Array) -> int:
        count = 0
        for item in uniform(call(state, context)):
            child, cost = split(item)
            if not (0 <= cost <= most or cost == inf):
                return -BAD_COST
            if count == room:
                return -TOO_MANY_MOVES
            store(children, count, child)
            costs[count] = np.float64(cost).view(np.int64) if context[REAL] else np.int64(cost)
            count += cost < inf
        return count

    return fill, real


def _iterable(result: Any) -> Any:
    """The type to loop over. Numba loops over a tuple only if its items have one type."""
    if isinstance(result, types.BaseTuple) and len(result):
        typing = numba.core.registry.cpu_target.typing_context
        if (item := typing.unify_types(*map(types.unliteral, result))) is not None:
            return types.UniTuple(item, len(result))
    _require(isinstance(result, types.IterableType), "yield its moves, all of one type", result)
    return result


def _splitter(iterable: Any, role: Role) -> tuple[Any, Any]:
    """A compiled function from an item to its state and cost, and the type of that cost."""
    item = iterable.iterator_type.yield_type
    at, cost_at = _PLACES[role.kind]
    one, many = "integer", "integers"
    if isinstance(role.state, types.BaseTuple):
        one, many = (f"{word} of {role.width} integers" for word in ("tuple", "tuples"))
    if at is None:
        _require(_is_state(item, role), f"yield {many}", item)
        return _inline(lambda item: (item, 1)), types.int64
    shape = f"({one}, cost) pairs" if at == 0 else f"(name, {one}), with or without a cost"
    require = partial(_require, expected=f"yield {shape}", found=item)
    require(isinstance(item, types.BaseTuple) and len(item) in (2, at + 2))
    require(_is_state(item[at], role))
    if len(item) == cost_at:
        return _inline(lambda item: (item[at], 1)), types.int64
    require(_is_number(item[cost_at]))
    return _inline(lambda item: (item[at], item[cost_at])), item[cost_at]


def _converter(kind: Any) -> Any:
    """A compiled function that converts its argument to this type."""

    @intrinsic  # type: ignore[untyped-decorator]
    def convert(context: Any, value: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            converted = context.cast(builder, values[0], value, kind)
            context.nrt.incref(builder, kind, converted)
            return converted

        return kind(value), emit

    return convert if isinstance(kind, types.BaseTuple) else _inline(lambda value: value)


def _is_state(kind: Any, role: Role) -> bool:
    whole = types.Integer, types.Boolean, types.IntEnumMember
    if not isinstance(role.state, types.BaseTuple):
        return isinstance(kind, whole)
    fits = isinstance(kind, types.BaseTuple) and len(kind) == role.width
    return fits and all(isinstance(item, whole) for item in kind)


def _is_number(kind: Any) -> bool:
    return isinstance(kind, types.Integer | types.Boolean | types.Float)


def _require(holds: bool, expected: str, found: Any) -> None:
    if not holds:
        raise Misshapen(f"it must {expected}, but gives {found}")
