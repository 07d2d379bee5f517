"""What every table of distances answers, and how a solution is read off one."""

from collections.abc import Callable, Sequence
from typing import Protocol

from leaper.search.space import Edges, Path, State

Distance = Callable[[State], float | None]
"""A state's exact distance, or `None` if it has none, or lies beyond where the search stopped."""


class Distances(Protocol):
    """The distance between each state and the nearest root of a search, usually a goal.

    A *layer* has the states whose distance rounds down to one whole number. Some states may be left
    out of the layers, such as those in which the second player is to move.
    """

    @property
    def counts(self) -> Sequence[int]:
        """How many states each layer has, up to the last that has any."""

    def distance(self, state: State) -> float | None:
        """The state's distance, or `None` if the search did not reach it."""

    def states_at(self, layer: int, places: Sequence[int]) -> list[State]:
        """The states at some places in a layer. The places are in rising order."""


def walk_down(
    distance: Distance, edges: Edges, start: State, check: Callable[[], None] = lambda: None
) -> Path:
    """A cheapest path to the goal from a state that has a distance. No move may be free.

    It takes the first move that brings the distance down by all that the move costs. `check` may
    raise to end a long walk.
    """
    path = [start]
    left = distance(start)
    while left:
        for child, cost in edges(path[-1]):
            nearer = distance(child)
            if nearer is not None and nearer < left and nearer + cost <= left:
                break
        else:
            raise RuntimeError("no move leads nearer to the goal, so the distances are wrong")
        path.append(child)
        left = nearer
        if len(path) % 4096 == 0:
            check()
    return path
