"""A user's compiled functions, reached by address so that the kernels can stay cached."""

from typing import Any, NamedTuple

from llvmlite import ir
from numba.core import types
from numba.extending import intrinsic

from leaper.jit.bits import Array, u
from leaper.jit.decorators import inlined, methods
from leaper.jit.interface import Span


@intrinsic  # type: ignore[untyped-decorator]
def _call(
    typing: Any, address: Any, like: Any, state: Any, out: Any, costs: Any, room: Any, context: Any
) -> Any:
    """Call a function that `wrappers.py` made, and read its result as the type of `like`."""
    word, kind = ir.IntType(64), types.unliteral(like)

    def emit(target: Any, builder: Any, signature: Any, values: Any) -> Any:
        def argument(kind: Any, value: Any) -> Any:
            if not isinstance(kind, types.Array):
                return value
            data = target.make_array(kind)(target, builder, value).data
            return builder.bitcast(data, word.as_pointer())

        arguments = list(map(argument, signature.args[2:], values[2:]))
        shape = ir.FunctionType(word, [argument.type for argument in arguments])
        result = builder.call(builder.inttoptr(values[0], shape.as_pointer()), arguments)
        return builder.bitcast(result, values[1].type)

    return kind(types.int64, kind, state, out, costs, types.int64, context), emit


@inlined
def _ask(address: int, like: Any, state: Array, context: Array) -> Any:
    """Call a goal test or a heuristic."""
    return _call(address, like, state, state, state, 0, context)


@methods
class UserRules(NamedTuple):
    """The domain of a user's problem. A move is the xor of its two states.

    If that takes several words, they are stored after the state, and the move is their offset.
    With no `goal_test`, the goals are the rows of `goals`, which are sorted. `shape` is as long
    as a state, which makes the width a constant of the type.
    """

    successors: tuple[int, int]
    goal_test: int
    goals: Array
    shape: tuple[int, ...]
    has_weights: bool
    context: Array

    def width(self) -> int:
        return len(self.shape)

    def weighted(self) -> bool:
        # A stored move is overwritten before it could be undone, so cycles are found by state.
        return self.has_weights | (len(self.shape) > 1)

    def moves(self, state: Array, last: int, side: int, out: Array, costs: Array) -> Span:
        width = len(self.shape)
        room = len(out) - 1
        count = 0
        children = out if width == 1 else state[width:]
        for i in range(_call(self.successors[side], 0, state, children, costs, room, self.context)):
            if width == 1:
                move = out[u(i)] ^ state[0]
                wanted = (move != 0) & (move != last)
            else:
                move = (i + 1) * width
                wanted = False
                for w in range(width):
                    state[u(move + w)] ^= state[u(w)]
                    wanted |= state[u(move + w)] != 0
            out[u(count)], costs[u(count)] = move, costs[u(i)]
            count += wanted
        return 0, count

    def pick(self, state: Array, out: Array, i: int) -> int:
        return int(out[u(i)])

    def cost(self, costs: Array, i: int) -> Any:
        return costs[u(i)]

    def play(self, state: Array, move: int) -> None:
        if len(self.shape) == 1:
            state[0] ^= move
        elif move:
            for w in range(len(self.shape)):
                state[u(w)] ^= state[u(move + w)]

    def is_goal(self, state: Array) -> bool:
        if self.goal_test:
            return bool(_ask(self.goal_test, 0, state, self.context))
        low, high = 0, len(self.goals)
        while low < high:
            middle = (low + high) >> 1
            w = 0
            while self.goals[u(middle), u(w)] == state[u(w)]:
                w += 1
                if w == len(self.shape):
                    return True
            below = self.goals[u(middle), u(w)] < state[u(w)]
            low, high = (middle + 1, high) if below else (low, middle)
        return False


@methods
class UserHeuristic(NamedTuple):
    """The user's heuristic, or `zero` where there is none. `zero` also gives the type."""

    heuristic: int
    zero: Any

    def memo_size(self) -> int:
        return 0

    def begin(self, domain: UserRules, state: Array, memo: Array) -> Any:
        return self.zero  # `after` has no use for the parent's estimate.

    def after(
        self, domain: UserRules, state: Array, move: int, h: Any, memo: Array, row: int, new: int
    ) -> Any:
        if not self.heuristic:
            return self.zero
        domain.play(state, move)
        estimate = _ask(self.heuristic, self.zero, state, domain.context)
        domain.play(state, move)
        return estimate
