"""Checking `reversible` and `predecessors` against the forward moves."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count, islice
from math import inf
from time import process_time
from typing import Any

from leaper.errors import quote
from leaper.family.claims import WrongBackwardMoves, spread
from leaper.model.numbers import exceeds
from leaper.model.problem import Problem
from leaper.problem.moves import moves_or_none
from leaper.runtime.sides import BACKWARD, FORWARD
from leaper.search.space import Space, State

_MOVES_OF_A_SAMPLE = 8
_STATES_AT_EACH_END = 2000
_SECONDS_AT_EACH_END = 0.25
_SAMPLE_ONE_IN = 256


class BackwardCheck:
    """Each method raises `WrongBackwardMoves`, naming the move, if the two directions differ.

    `pause` is called before each call of a user's function, since one can be slow.
    """

    def __init__(
        self, problem: Problem[Any], space: Space, pause: Callable[[], None] = lambda: None
    ) -> None:
        self._space = space
        self._reversible = problem.predecessors is None
        self._pause = pause
        self._edges = space.edges(FORWARD), space.edges(BACKWARD)
        self._known: dict[tuple[int, State], dict[State, float] | None] = {}

    def state(self, state: State, most_moves: int | None = _MOVES_OF_A_SAMPLE) -> None:
        """Check some of the moves from and into a state, or with `None` all of them."""
        for child in islice(self._moves(FORWARD, state) or (), most_moves):
            self._compare(state, child)
        for parent in islice(self._moves(BACKWARD, state) or (), most_moves):
            self._compare(parent, state)

    def path(self, path: Sequence[State], most: int) -> None:
        """Check about `most` moves of a path."""
        for i in spread(len(path), most):
            if i:
                self._compare(path[i - 1], path[i])

    def both_ends(self) -> bool:
        """Check the states nearest the start and the goal, and say whether they were all."""
        return all([self._from_end(FORWARD), self._from_end(BACKWARD)])

    def sampled_space(self) -> Space:
        """The space, whose backward moves are now checked at a share of the states asked about."""
        forward, backward = self._space.moves
        asked = count()

        def sampled(state: State) -> Iterable[Any]:
            if next(asked) % _SAMPLE_ONE_IN == 0:
                self._known.clear()
                self.state(state)
            return backward(state)

        return self._space._replace(moves=[forward, sampled], unchecked=())

    def _from_end(self, side: int) -> bool:
        queue = list(self._space.starts if side == FORWARD else self._space.goals)
        reached = set(queue)
        deadline = process_time() + _SECONDS_AT_EACH_END
        for state in islice(queue, _STATES_AT_EACH_END):
            if process_time() > deadline:
                return False
            self.state(state, most_moves=None)
            new = [other for other in self._moves(side, state) or () if other not in reached]
            queue += new
            reached.update(new)
        return len(queue) <= _STATES_AT_EACH_END

    def _moves(self, side: int, state: State) -> dict[State, float] | None:
        key = (FORWARD if self._reversible else side), state
        if key not in self._known:
            self._pause()
            self._known[key] = moves_or_none(self._edges[side], state)
        return self._known[key]

    def _compare(self, source: State, target: State) -> None:
        out_of = self._moves(FORWARD, source)
        into = self._moves(BACKWARD, target)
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
