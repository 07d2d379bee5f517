"""A `Problem` with `jit=True` as the kernels see it."""

import ctypes
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from math import inf, isclose
from typing import Any

import numpy as np

from leaper.errors import InputError, quote
from leaper.kernels.algorithms.astar import BestFirst
from leaper.kernels.callbacks.arguments import Data, state_type
from leaper.kernels.callbacks.compiling import callback
from leaper.kernels.callbacks.wrappers import BAD_COST, CROWDED, FAULT, STATE, Role
from leaper.kernels.domains.user import UserHeuristic, UserRules
from leaper.kernels.interface import KernelSpace, TooManySuccessors
from leaper.kernels.plumbing.bits import Array
from leaper.kernels.plumbing.internals import Callback
from leaper.model.problem import Problem
from leaper.runtime.context import Context
from leaper.spaces.problem.moves import move_functions
from leaper.spaces.space import ZERO, PlainHeuristic, Space, State

_FIRST_FANOUT = 256
_STATES_AT_ONCE = 50_000
_POINTER = ctypes.c_void_p
_WRAPPER = ctypes.CFUNCTYPE(ctypes.c_int64, _POINTER, _POINTER, _POINTER, ctypes.c_int64, _POINTER)


class CompiledProblem:
    """The functions compiled as they now are. It must outlive the searches, which read its data."""

    def __init__(self, problem: Problem[Any], plain: Space) -> None:
        self._problem, self._plain, self._data = problem, plain, Data(problem.data)
        self._role = Role("", state_type(plain.start), self._data.type)
        self._moves = [self._compiled(f.function, f.kind) for f in move_functions(problem)]
        self._real = any(moves.note for moves in self._moves)
        self._estimates: list[PlainHeuristic] = []
        header = [0, self._real, *[0] * self._role.width]
        self._context = np.array(header + self._data.words, np.int64)

    def space(self) -> KernelSpace:
        """The search."""
        is_goal, width = self._problem.is_goal, self._role.width
        (start, *other_starts), goals = (
            self._rows(self._plain.starts),
            self._rows(self._plain.goals),
        )
        domain = UserRules(
            successors=(self._moves[0].address, self._moves[-1].address),
            goal_test=self._compiled(is_goal, "is_goal").address if is_goal else 0,
            goals=goals[np.lexsort(goals.T[::-1])],
            shape=(0,) * width,
            has_weights=self._plain.weighted,
            context=(context := self._context.copy()),
        )
        return KernelSpace(
            domain,
            start,
            list(goals),
            _FIRST_FANOUT,
            self._show,
            cost_type=np.float64 if self._real else np.int64,
            weighted=self._plain.weighted,
            check=partial(self._check, context),
            other_starts=other_starts,
            coordinates=True,
        )

    def heuristic(
        self, heuristic: Callable[..., Any] | None, plain: PlainHeuristic
    ) -> UserHeuristic:
        """The heuristic, if there is one."""
        self._estimates.append(plain)
        address = self._compiled(heuristic, "heuristic").address if heuristic else 0
        return UserHeuristic(address, 0.0 if self._real else 0)

    def distances(self, context: Context) -> dict[State, float]:
        """The cost of each state within `max_cost`, in a problem that has no goal."""
        space = self.space()
        while True:
            try:
                search = BestFirst(space, context, self.heuristic(None, ZERO), 0)
                nodes, costs = context.finish(search.flood())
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

    def confirm(self, path: Sequence[State], cost: float) -> None:
        """Raise unless the compiled moves give a path the `cost` that plain Python gives it."""
        room = _FIRST_FANOUT
        while (total := self._cost(path, room)) is None:
            room *= 8
        if total != cost and not (self._real and isclose(total, cost, rel_tol=1e-6)):
            found = f"a path costs {quote(total)} when compiled, but {quote(cost)} in plain Python"
            raise InputError(f"{found}: a sum overflows, so apply int() to items of narrow arrays")

    def _cost(self, path: Sequence[State], room: int) -> float | None:
        """What a path costs when compiled, or `None` if a state has more moves than `room`."""
        width, context = self._role.width, self._context.copy()
        state, children = np.empty(width, np.int64), np.empty((room, width), np.int64)
        costs = np.empty(room, np.float64 if self._real else np.int64)
        pointers = [array.ctypes.data for array in (state, children, costs)]
        moves = partial(_WRAPPER(self._moves[0].address), *pointers, room, context.ctypes.data)
        total: float = 0
        for state[:], child in pairwise(self._rows(path).tolist()):
            count = moves()
            ways = zip(children[:count].tolist(), costs[:count].tolist(), strict=True)
            total += min((cost for other, cost in ways if other == child), default=inf)
        return None if context[FAULT] == CROWDED else total

    def _compiled(self, function: Any, kind: str) -> Callback:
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
        """Raise if a compiled function has left a fault in the context of one search."""
        if not (fault := context[FAULT]):
            return
        if fault == CROWDED:
            context[FAULT] = 0
            raise TooManySuccessors
        # Plain Python meets the same fault, and has a traceback through the user's code.
        state = self._show(context[STATE:])
        for moves in self._plain.moves:
            list(moves(state))
        for function in (self._plain.is_goal, *(estimate.of for estimate in self._estimates)):
            function(state)
        if fault == BAD_COST:
            limit = "with jit=True an integer cost is from 0 to 2^40"
            raise InputError(f"a move from {quote(state)} costs too much or overflowed: {limit}")
        cause = "it divided by 0, or an integer overflowed"
        raise InputError(f"a function fails at {quote(state)} only when it is compiled: {cause}")
