"""A user's compiled functions, reached by address so that the kernels can stay cached."""

from typing import Any, NamedTuple

from llvmlite import ir
from numba.core import types
from numba.extending import intrinsic

from leaper.kernels.bits import Array, u
from leaper.kernels.interface import Span
from leaper.kernels.jit import methods


@intrinsic  # type: ignore[untyped-decorator]
def _call(context: Any, address: Any, state: Any, out: Any, costs: Any, fault: Any) -> Any:
    """Call the C function `int64 f(int64 state, int64 *out, cost *costs, int64 *fault)`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        arrays = zip(signature.args[2:], values[2:], strict=True)
        pointers = [context.make_array(kind)(context, builder, v).data for kind, v in arrays]
        arguments = [values[1], *pointers]
        shape = ir.FunctionType(ir.IntType(64), [argument.type for argument in arguments])
        return builder.call(builder.inttoptr(values[0], shape.as_pointer()), arguments)

    return types.int64(types.int64, types.int64, out, costs, fault), emit


@intrinsic  # type: ignore[untyped-decorator]
def _ask(context: Any, address: Any, state: Any, like: Any, fault: Any) -> Any:
    """Call the C function `T f(int64 state, int64 *fault)`, where `like` has the type T."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pointer = context.make_array(fault)(context, builder, values[3]).data
        shape = ir.FunctionType(values[2].type, [values[1].type, pointer.type])
        return builder.call(builder.inttoptr(values[0], shape.as_pointer()), [values[1], pointer])

    return like(types.int64, types.int64, like, fault), emit


@methods
class UserRules(NamedTuple):
    """A move is the xor of its two states. With no `goal_test`, the goal is `goal`."""

    successors: tuple[int, int]
    goal_test: int
    goal: int
    has_weights: bool
    fault: Array

    def width(self) -> int:
        return 1

    def weighted(self) -> bool:
        return self.has_weights

    def moves(self, state: Array, last: int, side: int, out: Array, costs: Array) -> Span:
        count, out[0] = 0, len(out) - 1  # The callee reads how much room there is.
        for i in range(_call(self.successors[side], state[0], out, costs, self.fault)):
            move = out[i] ^ state[0]
            out[count], costs[count] = move, costs[i]
            count += (move != last) & (move != 0)
        return 0, count

    def pick(self, state: Array, out: Array, i: int) -> int:
        return int(out[u(i)])

    def cost(self, costs: Array, i: int) -> Any:
        return costs[i]

    def play(self, state: Array, move: int) -> None:
        state[0] ^= move

    def is_goal(self, state: Array) -> bool:
        if self.goal_test:
            return bool(_ask(self.goal_test, state[0], self.goal, self.fault))
        return bool(state[0] == self.goal)


@methods
class UserGuide(NamedTuple):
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
        if self.heuristic:
            return _ask(self.heuristic, state[0] ^ move, self.zero, domain.fault)
        return self.zero
