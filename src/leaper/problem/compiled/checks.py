"""Checking the functions that `jit=True` compiled against the same functions in plain Python.

Compiled integers are exact, and an overflow is a fault of the function. What can still differ is
NumPy's arithmetic: in plain Python a narrow integer wraps and a 32-bit float rounds, where Numba
widens both. A solution is replayed in plain Python, so the two must agree along it.
"""

from collections.abc import Callable, Sequence
from math import inf, isclose
from typing import Any, NoReturn

import numpy as np

from leaper.errors import InputError, quote
from leaper.family.claims import Refuted
from leaper.model.claims import Claim
from leaper.model.problem import Problem
from leaper.problem.compiled.domain import UserHeuristic
from leaper.problem.compiled.space import CompiledFault, CompiledProblem
from leaper.problem.moves import cheapest, moves_or_none
from leaper.runtime.sides import FORWARD
from leaper.search.space import PlainHeuristic, Space, State

_TOLERANCE = 1e-5
"""Where NumPy works in 32-bit floats, Numba may work in 64-bit ones."""


class CompiledCodeDiffers(Refuted):
    """A compiled function does not give what it gives in plain Python."""

    claim = Claim.COMPILED
    consequence = "going on in plain Python, without jit=True"


class CheckedProblem(CompiledProblem):
    """A compiled problem whose checks raise `CompiledCodeDiffers` if they find a difference."""

    def __init__(self, problem: Problem[Any], plain: Space) -> None:
        super().__init__(problem, plain)
        self._heuristics: list[tuple[UserHeuristic, PlainHeuristic]] = []

    def checked_heuristic(
        self, function: Callable[..., object] | None, plain: PlainHeuristic
    ) -> UserHeuristic:
        """The compiled heuristic, which is checked from now on."""
        heuristic = self.heuristic(function)
        if function:
            self._heuristics.append((heuristic, plain))
        return heuristic

    def check_state(self, state: State) -> None:
        """Check every function on one state."""
        if difference := self._difference(state):
            self._require_no_wrapping(state, difference)
            raise CompiledCodeDiffers(difference)

    def check_path(self, path: Sequence[State], cost: float) -> None:
        """Check a path that costs this much in plain Python: infinity, if it is no path there."""
        try:
            weighted = self._plain.weighted
            same = cost < inf and not (weighted and _differ(self.path_cost(path), cost))
        except CompiledFault:
            same = False
        for state in path[-1:] if same else path:
            self.check_state(state)

    def _failed_at(self, state: State) -> NoReturn:
        """If plain Python fails too, its traceback leads through the user's code."""
        failure = f"a function fails at {quote(state)} only when compiled"
        self._require_no_wrapping(state, failure)
        causes = "an integer needs over 64 bits or has a negative power, a cost is too large"
        raise CompiledCodeDiffers(f"{failure}: {causes}, or an exception was caught")

    def _difference(self, state: State) -> str | None:
        try:
            for side in range(len(self._plain.moves)):
                if difference := self._moves_differ(state, side):
                    return difference
            if bool(self._plain.is_goal(state)) != (is_goal := self.is_goal(state)):
                return f"is_goal gives {is_goal} for {quote(state)} only when compiled"
            for heuristic, plain in self._heuristics:
                ours, theirs = self.estimate(heuristic, state), plain.of(state)
                if ours > max(theirs, 0) and _differ(ours, theirs):  # A lower one does no harm.
                    return _both(f"the heuristic for {quote(state)} is", ours, theirs)
        except Exception:  # A search that needs this state meets the failure itself.
            return None
        return None

    def _moves_differ(self, state: State, side: int) -> str | None:
        plain = moves_or_none(self._plain.edges(side), state)
        if plain is None or plain == (compiled := cheapest(self.edges(state, side))):
            return None
        for other in plain | compiled:
            ours, theirs = compiled.get(other, inf), plain.get(other, inf)
            source, target = (state, other) if side == FORWARD else (other, state)
            move = f"the move from {quote(source)} to {quote(target)}"
            if inf in (ours, theirs):
                return f"{move} exists only {'in plain Python' if ours == inf else 'when compiled'}"
            if _differ(ours, theirs):
                return _both(f"{move} costs", ours, theirs)
        return None

    def _require_no_wrapping(self, state: State, difference: str) -> None:
        """Refuse a problem whose plain functions overflow a NumPy integer at this state."""
        try:
            with np.errstate(over="raise"):
                self._call_plain(state)
        except FloatingPointError:
            remedy = "NumPy overflows there, so apply int() to items of arrays"
            meant = "If it is meant to wrap, do it in a function with @numba.njit"
            raise InputError(f"{difference}: {remedy}. {meant}") from None

    def _call_plain(self, state: State) -> None:
        for moves in self._plain.moves:
            list(moves(state))
        for function in (self._plain.is_goal, *(plain.of for _, plain in self._heuristics)):
            function(state)


def _differ(a: float, b: float) -> bool:
    inexact = isinstance(a, float) or isinstance(b, float)
    return a != b and not (inexact and isclose(a, b, rel_tol=_TOLERANCE, abs_tol=1e-9))


def _both(what: str, compiled: float, plain: float) -> str:
    return f"{what} {quote(compiled)} when compiled, but {quote(plain)} in plain Python"
