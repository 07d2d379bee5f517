"""A `Problem` with `jit=True` as the kernels see it."""

import ctypes
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from math import inf
from typing import Any, NoReturn

import numpy as np

from leaper.jit.bits import Array
from leaper.jit.compiler.callbacks import Callback
from leaper.jit.interface import NEVER, KernelSpace, TooManySuccessors
from leaper.kernels.astar import BestFirst
from leaper.model.problem import Problem
from leaper.problem import accelerators
from leaper.problem.compiled.arguments import Data, state_type
from leaper.problem.compiled.compiling import callback
from leaper.problem.compiled.domain import UserHeuristic, UserRules
from leaper.problem.compiled.wrappers import FAULT, STATE, TOO_MANY_MOVES, Role
from leaper.problem.moves import move_functions
from leaper.runtime.context import Context
from leaper.runtime.sides import FORWARD
from leaper.search.space import Space, State

_FIRST_FANOUT = 256
_STATES_AT_ONCE = 50_000
_POINTER = ctypes.c_void_p
_WRAPPER = ctypes.CFUNCTYPE(ctypes.c_int64, _POINTER, _POINTER, _POINTER, ctypes.c_int64, _POINTER)


class CompiledFault(Exception):
    """A compiled function raised an exception, or gave a cost that is out of range."""


class CompiledProblem:
    """A problem's functions, compiled. It must outlive the searches, which read its data.

    A search raises `CompiledFault` after the slice in which one of the functions has failed.
    """

    def __init__(self, problem: Problem[Any], plain: Space) -> None:
        self._plain = plain
        self._data = Data(problem.data)
        self._role = Role("", state_type(plain.start), self._data.type)
        self._moves = [self._compiled(f.function, f.kind) for f in move_functions(problem)]
        self._goal_test = self._compiled(problem.is_goal, "is_goal") if problem.is_goal else None
        self.real = any(moves.note for moves in self._moves)
        header = [0, self.real, *[0] * (self._role.data_offset - 2)]
        self._context = np.array(header + self._data.words, np.int64)
        self._caller = _Caller(self._role.width, self._context.copy(), self.real)

    def space(self) -> KernelSpace:
        """The states and moves for one compiled search."""
        start, *other_starts = self._rows(self._plain.starts)
        goals = self._rows(self._plain.goals)
        context = self._context.copy()
        domain = UserRules(
            successors=(self._moves[0].address, self._moves[-1].address),
            goal_test=self._goal_test.address if self._goal_test else 0,
            goals=goals[np.lexsort(goals.T[::-1])],
            shape=(0,) * self._role.width,
            has_weights=self._plain.weighted,
            context=context,
        )
        return KernelSpace(
            domain,
            start,
            list(goals),
            _FIRST_FANOUT,
            self._show,
            cost_type=np.float64 if self.real else np.int64,
            weighted=self._plain.weighted,
            check=partial(self._check, context),
            other_starts=other_starts,
            reached_set=accelerators.reached_set(),
            stores_moves=self._role.width > 1,
            has_predecessors=False,
            calls_functions=True,
        )

    def heuristic(self, heuristic: Callable[..., object] | None) -> UserHeuristic:
        """The user's heuristic for the kernels. With `None` every estimate is 0."""
        address = self._compiled(heuristic, "heuristic").address if heuristic else 0
        return UserHeuristic(address, 0.0 if self.real else 0)

    def distances(self, context: Context) -> dict[State, float]:
        """The cost of each state within `max_cost`, in a problem that has no goal."""
        space = self.space()
        while True:
            try:
                search = BestFirst(space, context, self.heuristic(None), 0)
                nodes, costs = context.finish(search.nodes_by_cost())
                break
            except TooManySuccessors:
                space = space.roomier(context.budget.memory)
                context.counters.restart()
            finally:
                context.counters.let_go()
        found: dict[State, float] = {}
        memory = context.budget.memory
        memory.require(memory.held + len(nodes) * (150 + 40 * self._role.width))
        for low in range(0, len(nodes), _STATES_AT_ONCE):
            context.budget.check()
            part = slice(low, low + _STATES_AT_ONCE)
            states = self._states(search.reached.words(nodes[part]))
            found.update(zip(states, costs[part].tolist(), strict=True))
        return found

    def edges(self, state: State, side: int) -> list[tuple[State, float]]:
        """The moves of one state, as the kernels get them."""
        words, costs = self._caller.moves(self._moves[side].address, state)
        if isinstance(self._plain.start, tuple):
            words = list(zip(*[iter(words)] * self._role.width, strict=True))
        return list(zip(words, costs, strict=True))

    def path_cost(self, path: Sequence[State]) -> float:
        """What a path costs by the compiled moves: infinity if it uses one that they lack."""
        address = self._moves[FORWARD].address
        width = self._role.width
        total: float = 0
        for state, following in pairwise(path):
            words, costs = self._caller.moves(address, state)
            wanted = list(following) if isinstance(following, tuple) else [following]
            least = inf
            for i, cost in enumerate(costs):
                if cost < least and words[i * width : (i + 1) * width] == wanted:
                    least = cost
            total += least
        return total

    def is_goal(self, state: State) -> bool:
        """Whether the kernels take a state for a goal."""
        if not self._goal_test:
            return bool(self._plain.is_goal(state))
        return bool(self._caller.call(self._goal_test.address, state))

    def estimate(self, heuristic: UserHeuristic, state: State) -> float:
        """A state's estimate, as the kernels get it: rounded down unless costs are floats."""
        word = self._caller.call(heuristic.heuristic, state)
        if self.real:
            return float(np.int64(word).view(np.float64))
        return inf if word == NEVER else word

    def _compiled(self, function: object, kind: str) -> Callback:
        return callback(function, self._role._replace(kind=kind))

    def _rows(self, states: Sequence[State]) -> Array:
        return np.array(states, np.int64).reshape(-1, self._role.width)

    def _states(self, rows: Array) -> list[State]:
        if not isinstance(start := self._plain.start, tuple):
            return list(rows[:, 0].tolist())
        return list(map(getattr(start, "_make", tuple), rows.tolist()))

    def _show(self, words: Array) -> State:
        return self._states(words[None, : self._role.width])[0]

    def _check(self, context: Array) -> None:
        """Pass on the fault that a search has left in its context, if there is one."""
        if context[FAULT] == TOO_MANY_MOVES:
            context[FAULT] = 0
            raise TooManySuccessors
        if context[FAULT]:
            self._failed_at(self._show(context[STATE:]))

    def _failed_at(self, state: State) -> NoReturn:
        raise CompiledFault


class _Caller:
    """Calls the compiled functions from Python, on one state at a time."""

    def __init__(self, width: int, context: Array, real: bool) -> None:
        self._width = width
        self._context = (ctypes.c_int64 * len(context)).from_buffer(context.data)
        self._cost_type: Any = ctypes.c_double if real else ctypes.c_int64
        self._state: Any = (ctypes.c_int64 * width)()
        self._make_room(_FIRST_FANOUT)

    def call(self, address: int, state: State) -> int:
        """The word that the function at this address returns."""
        if address not in self._functions:
            arrays = self._state, self._children, self._costs, self._context
            *buffers, context = map(ctypes.addressof, arrays)
            self._functions[address] = partial(
                _WRAPPER(address), *buffers, len(self._costs), context
            )
        self._state[:] = state if isinstance(state, tuple) else (state,)
        word: int = self._functions[address]()
        if not (fault := self._context[FAULT]):
            return word
        self._context[FAULT] = 0
        if fault != TOO_MANY_MOVES:
            raise CompiledFault
        self._make_room(8 * len(self._costs))
        return self.call(address, state)

    def moves(self, address: int, state: State) -> tuple[list[Any], list[float]]:
        """The words of a state's children, one after another, and the costs of the moves."""
        count = self.call(address, state)
        return self._children[: count * self._width], self._costs[:count]

    def _make_room(self, moves: int) -> None:
        self._functions: dict[int, Any] = {}  # Each with the buffers as its arguments.
        self._children = (ctypes.c_int64 * (moves * self._width))()
        self._costs = (self._cost_type * moves)()
