"""Checking `reversible` and `predecessors` against the forward moves."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import count, islice, pairwise
from math import inf
from time import perf_counter
from typing import Any

from leaper.errors import quote
from leaper.families.checks.moves import Refuted, moves_or_none
from leaper.model.numbers import exceeds
from leaper.model.problem import Problem
from leaper.spaces.space import BACKWARD, FORWARD, Space, State

_MOVES_A_STATE = 8
_FIRST_STATES, _SECONDS, _ONE_IN = 500, 0.25, 256
"""`checked_space` checks this many states at each end, for at most this long, and then a share."""


class WrongBackwardMoves(Refuted):
    """The moves into a state are not the reverse of the moves from one."""

    consequence = "searching forwards only"


class BackwardCheck:
    """Each method raises `WrongBackwardMoves`, naming the move, if the two directions differ."""

    def __init__(self, problem: Problem[Any], space: Space) -> None:
        self._space, self._reversible = space, problem.predecessors is None
        self._edges = space.edges(FORWARD), space.edges(BACKWARD)

    def state(self, state: State, pause: Callable[[], None] = lambda: None) -> int:
        """Check some moves from and into a state, and return how many calls that took.

        `pause` is called before each, since a user's function can be slow.
        """

        @cache
        def moves(side: int, state: State) -> dict[State, float] | None:
            pause()
            return moves_or_none(self._edges[side], state)

        for child in islice(moves(FORWARD, state) or (), _MOVES_A_STATE):
            self._compare(state, child, moves(FORWARD, state), moves(BACKWARD, child))
        for parent in islice(moves(BACKWARD, state) or (), _MOVES_A_STATE):
            self._compare(parent, state, moves(FORWARD, parent), moves(BACKWARD, state))
        return moves.cache_info().misses

    def path(self, path: Sequence[State]) -> None:
        """Check each move of a path."""
        forward, backward = self._edges
        for source, target in pairwise(path):
            ends = moves_or_none(forward, source), moves_or_none(backward, target)
            self._compare(source, target, *ends)

    def checked_space(self, pause: Callable[[], None]) -> Space:
        """The space for work that rests wholly on the backward moves.

        The states nearest each end are checked now, and later ones as the work meets them.
        """
        for edges, roots in zip(self._edges, (self._space.starts, self._space.goals), strict=True):
            queue, reached, deadline = list(roots), set(roots), perf_counter() + _SECONDS
            for state in islice(queue, _FIRST_STATES):
                self.state(state, pause)
                if perf_counter() > deadline:
                    break
                new = [other for other in moves_or_none(edges, state) or () if other not in reached]
                queue += new
                reached.update(new)
        (forward, backward), asked = self._space.moves, count()

        def sampled(state: State) -> Iterable[Any]:
            if next(asked) % _ONE_IN == 0:
                self.state(state)
            return backward(state)

        return self._space._replace(moves=[forward, sampled], unchecked=())

    def _compare(
        self,
        source: State,
        target: State,
        out_of: dict[State, float] | None,
        into: dict[State, float] | None,
    ) -> None:
        if out_of is None or into is None or source == target:
            return
        forward, backward = out_of.get(target, inf), into.get(source, inf)
        differ = exceeds(forward, backward) or exceeds(backward, forward)
        if differ and not self._space.is_goal(source):  # No solution goes on from a goal.
            raise WrongBackwardMoves(self._complaint(source, target, forward, backward))

    def _complaint(self, source: State, target: State, forward: float, backward: float) -> str:
        if self._reversible and forward == inf:
            source, target, forward, backward = target, source, backward, forward
        move = f"the move from {quote(source)} to {quote(target)}"
        costs = f"{move} costs {quote(forward)}, but"
        if self._reversible and backward == inf:
            return f"reversible=True is wrong: {move} cannot be undone"
        if self._reversible:
            return f"reversible=True is wrong: {costs} the move back costs {quote(backward)}"
        if inf in (forward, backward):
            fault = f"lacks {move}" if backward == inf else f"has {move}, which is no move"
            return f"predecessors is wrong: it {fault}"
        return f"predecessors is wrong: {costs} it gives {quote(backward)}"
