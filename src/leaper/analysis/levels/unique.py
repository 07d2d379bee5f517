"""Positions with exactly one optimal solution.

Such a position has one move that leads nearer, and that move leads to another such position. So
they form a tree around each goal. Where there are many, testing random positions soon finds
some. Where there are few, the trees are small, and growing them finds them all.
"""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from leaper.analysis.levels.request import Draw, LevelRequest
from leaper.distance.table import Distance
from leaper.runtime.sides import BACKWARD, FORWARD

_STEPS_A_TEST = 8  # Growing by this many positions takes about as long as testing one.


class _Branch(NamedTuple):
    """A node of such a tree: a state that has a way to the goal of this `cost`.

    `peers` are the predecessors of its parent, which have such a way too. `nearer` are its parent's
    peers, whose way is one move shorter.
    """

    state: int
    cost: int = 0
    peers: frozenset[int] = frozenset()
    nearer: frozenset[int] = frozenset()


class UniqueSolutions:
    """Finds the positions that have one optimal solution, by testing draws or by growing trees.

    Its iterators yield `None` for each step that found no such position.
    """

    def __init__(self, request: LevelRequest, distance: Distance) -> None:
        self._request = request
        self._distance = distance
        self._packing = request.family.packing
        self.passed: list[Draw] = []
        """The positions that `grown` passed on its way to costlier ones, and has not yielded."""

    def among(self, draws: Iterator[Draw]) -> Iterator[Draw | None]:
        """Every such position, given `draws` that cover the costs asked for. Some come twice.

        Testing and growing take turns. Each alone finds them all, so it is over when either is.
        """
        if not self._request.family.layout.is_explored_backwards:  # It cannot grow from its goals.
            yield from (draw if self._has_one(*draw) else None for draw in draws)
            return
        grown = self.grown()
        for draw in draws:
            yield draw if self._has_one(*draw) else None
            yield from (steps := list(islice(grown, _STEPS_A_TEST)))
            if len(steps) < _STEPS_A_TEST:
                return

    def grown(self) -> Iterator[Draw | None]:
        """Every such position. Each descent starts on another branch, so that the levels differ."""
        packing = self._packing
        phases = range(self._request.family.layout.phases)
        branches: deque[_Branch] = deque()
        goals = (packing.state_of(goal, turn) for goal in self._request.goals() for turn in phases)
        for branch in chain(map(_Branch, goals), _drained(branches)):
            stack = [branch]
            yield from self._descend(stack, self._request.random_cost())
            branches += stack
        yield from self.passed

    def _descend(self, stack: list[_Branch], aim: int) -> Iterator[Draw | None]:
        """Grow depth first until a position costs `aim`. What is untried stays on the stack."""
        request, packing = self._request, self._packing
        while stack:
            state, cost, peers, nearer = stack.pop()
            request.context.expand(state)
            if len(nearer.intersection(packing.moves[FORWARD](state))) > 1:
                continue  # Two moves can be made in either order, say. That takes no search to see.
            yield None
            if cost and (self._distance(state) != cost or self._only_move(state, cost) is None):
                continue
            if cost < request.most:
                parents = list(packing.moves[BACKWARD](state))
                request.random.shuffle(parents)
                group = frozenset(parents)
                stack += (_Branch(parent, cost + 1, group, peers) for parent in parents)
            if cost >= request.least and not packing.turn(state):
                if cost >= aim:
                    yield state, cost
                    return
                self.passed.append((state, cost))

    def _has_one(self, state: int, cost: int) -> bool:
        for left in range(cost, 0, -1):
            self._request.context.expand(state)
            if (child := self._only_move(state, left)) is None:
                return False
            state = child
        return True

    def _only_move(self, state: int, cost: int) -> int | None:
        """The state one nearer to the goal, if there is just one."""
        children = self._packing.moves[FORWARD](state)
        nearer = list(islice((s for s in children if self._distance(s) == cost - 1), 2))
        return nearer[0] if len(nearer) == 1 else None


def _drained(queue: deque[_Branch]) -> Iterator[_Branch]:
    while queue:
        yield queue.popleft()
