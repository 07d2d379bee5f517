"""Visiting every state in order of distance, with no goal in mind."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf

from leaper.model.meter import Meter
from leaper.search.space import Edges, Neighbors, State


def layers(roots: Iterable[State], neighbors: Neighbors, meter: Meter) -> Iterator[list[State]]:
    """The roots, then the states one move away, then two, and so on."""
    frontier = list(roots)
    reached = set(frontier)
    meter.storing(reached.__len__, overhead=130)
    for depth in count():
        if not frontier:
            return
        yield frontier
        layer = []
        for state in frontier:
            meter.expand(state, depth)
            for child in neighbors(state):
                meter.generated += 1
                if child not in reached:
                    reached.add(child)
                    layer.append(child)
        frontier = layer


def cheapest_first(
    roots: Iterable[State],
    edges: Edges,
    meter: Meter,
    keep: Callable[[State, float], bool] = lambda state, g: True,
) -> Iterator[tuple[State, float, list[State]]]:
    """Each state once, with its distance and all its parents on cheapest paths.

    A state is left out, and not passed through, where `keep(state, g)` is false.
    """
    order = count()
    reached: dict[State, tuple[float, list[State]]] = {root: (0, []) for root in roots}
    frontier = [(g, next(order), state) for state, (g, _) in reached.items()]
    meter.storing(reached.__len__, overhead=450)
    while frontier:
        g, _, state = heappop(frontier)
        if g > reached[state][0]:
            continue
        yield state, g, reached[state][1]
        meter.expand(state, g)
        for child, cost in edges(state):
            meter.generated += 1
            child_g = g + cost
            known, parents = reached.get(child) or (inf, [])
            if child_g < known and keep(child, child_g):
                reached[child] = child_g, [state]
                heappush(frontier, (child_g, next(order), child))
            elif child_g == known > g and parents and parents[-1] is not state:
                parents.append(state)
