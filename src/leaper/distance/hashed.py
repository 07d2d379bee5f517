"""Distances in a dictionary, which a search in plain Python fills. It suits any states."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from math import inf

from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import BACKWARD, FORWARD
from leaper.search.space import Space, State
from leaper.search.traversal import Keep, cheapest_first, layers_with_pauses


class HashedDistances:
    """A table in the dictionary `known`, nearest first. Its layers have the `counted` states."""

    def __init__(
        self, known: dict[State, float], counted: Callable[[State], bool] = lambda state: True
    ) -> None:
        self.known = known
        self._counted = counted

    @cached_property
    def counts(self) -> list[int]:
        return list(map(len, self._layers))

    def distance(self, state: State) -> float | None:
        return self.known.get(state)

    def states_at(self, layer: int, places: Sequence[int]) -> list[State]:
        return [self._layers[layer][place] for place in places]

    @cached_property
    def _layers(self) -> list[list[State]]:
        layers: list[list[State]] = []
        for state in filter(self._counted, self.known):
            while len(layers) <= self.known[state]:
                layers.append([])
            layers[-1].append(state)
        return layers


def search_from(
    roots: Iterable[State],
    space: Space,
    side: int,
    context: Context,
    farthest: float = inf,
    keep: Keep | None = None,
) -> Steps[dict[State, float]]:
    """The states within `farthest` of the roots, nearest first, each with its distance.

    It is the cost from a root or, if `side` is backward, to one.
    """
    known: dict[State, float] = {}
    if space.weighted:
        for state, cost, _ in cheapest_first(roots, space.edges(side), context, keep):
            if cost > farthest:
                break
            known[state] = cost
        return known
    depth = 0
    for layer in layers_with_pauses(roots, space.neighbors(side), context, keep):
        if layer is None:
            yield None
            continue
        known.update(dict.fromkeys(layer, depth))
        depth += 1
        if depth > farthest:
            break
    return known


def distances_from_the_start(space: Space, context: Context) -> dict[State, float]:
    """The cost of each state within `max_cost` of the start, nearest first."""
    search = search_from(space.starts, space, FORWARD, context, context.bounds.max_cost)
    return context.finish(search)


def reachable_distances(
    space: Space, context: Context, most: float = inf
) -> Steps[dict[State, float] | None]:
    """The cost to the goal from each state that the start leads to, with dead ends left out.

    One search lists those states, and a second goes back from the goals among them. The result is
    `None` if there are more than `most`.
    """
    reachable = list(space.starts)

    def list_it(state: State, depth: float) -> bool:
        reachable.append(state)
        return True

    for _ in layers_with_pauses(space.starts, space.neighbors(), context, list_it):
        if len(reachable) > most:
            return None
        yield None
    goals, listed = filter(space.is_goal, reachable), set(reachable)
    return (
        yield from search_from(
            goals, space, BACKWARD, context, keep=lambda state, cost: state in listed
        )
    )
