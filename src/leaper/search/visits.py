"""What the searches that need not find a cheapest path have in common."""

from collections.abc import Iterable, Iterator
from math import inf
from typing import Generic, TypeAlias

from leaper.model.numbers import require_no_overflow
from leaper.runtime.context import Context
from leaper.search.space import S, Space


def cheapest_start(space: Space[S]) -> float:
    """A lower bound that takes no search: the cost of the cheapest first move, if one is needed."""
    if any(map(space.is_goal, space.starts)):
        return 0
    if not space.weighted:
        return 1
    return min((cost for start in space.starts for _, cost in space.edges()(start)), default=inf)


Node: TypeAlias = tuple[float, float, S, "Node[S] | None"]
"""A priority, g, a state, and the node from which it was reached."""


def path_of(last: Node[S]) -> list[S]:
    """The states from a start to this node's."""
    path = []
    node: Node[S] | None = last
    while node:
        _, _, state, node = node
        path.append(state)
    return path[::-1]


class Visits(Generic[S]):
    """The states that a search has visited, with the `costs` at which it did.

    It visits each state once, however cheaply it gets there again. Under `max_cost` that could lose
    a solution, since a dear first visit leaves little to go on with. So a cheaper way then counts
    as new, and a way that passes the limit never does.
    """

    def __init__(self, context: Context) -> None:
        self.costs: dict[S, float] = {}
        self._max_cost = context.bounds.max_cost
        self._least_beyond = inf

    def is_new(self, state: S, g: float) -> bool:
        """Whether the search should go on to a state that it can reach at the cost `g`."""
        if state in self.costs and (self._max_cost == inf or g >= self.costs[state]):
            return False
        return g <= self._max_cost and g < inf

    def admit(self, state: S, g: float) -> bool:
        """Say whether a child is new, and remember its cost if only the limit rules it out."""
        if g > self._max_cost and state not in self.costs:
            self._least_beyond = min(self._least_beyond, g)
        return self.is_new(state, g)

    def visit(self, state: S, g: float) -> bool:
        """Record a visit if it is new, and say whether it was."""
        if is_new := self.is_new(state, g):
            self.costs[state] = g
        return is_new

    def least_beyond(self) -> float:
        """The lower bound once no node is left: the least g that passed `max_cost`, if any did."""
        require_no_overflow(max(self.costs.values(), default=0))
        return self._least_beyond

    def waiting(self, nodes: Iterable[tuple[float, S]]) -> Iterator[S]:
        """For a trace: the states of those nodes that are still new, once each."""
        listed = set()
        for g, state in nodes:
            if state not in listed and self.is_new(state, g):
                listed.add(state)
                yield state
