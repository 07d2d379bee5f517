"""Visiting every state in order of distance, with no goal in mind."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf, isclose
from typing import TypeVar

from leaper.model.numbers import is_exact, require_no_overflow
from leaper.runtime.context import Context
from leaper.search.space import Edges, Neighbors, State

T = TypeVar("T")

Keep = Callable[[State, float], bool]
"""Whether a traversal should enter a state at a distance. It goes no further from one left out."""


def layers(
    roots: Iterable[State], neighbors: Neighbors, context: Context, keep: Keep | None = None
) -> Iterator[list[State]]:
    """Yield the list of the roots, then that of the states one move away, then two, and so on."""
    return without_pauses(layers_with_pauses(roots, neighbors, context, keep), context)


def without_pauses(items: Iterable[T | None], context: Context) -> Iterator[T]:
    """The items of a search, whose limits are checked wherever it yields `None`."""
    for item in items:
        if item is None:
            context.proceed()
        else:
            yield item


def layers_with_pauses(
    roots: Iterable[State], neighbors: Neighbors, context: Context, keep: Keep | None = None
) -> Iterator[list[State] | None]:
    """The same as `layers`, with `None` wherever the search must pause for the limits."""
    counters = context.counters
    frontier = list(roots)
    reached = set(frontier)
    counters.storing(reached.__len__, overhead=130)
    for depth in count():
        if not frontier:
            return
        yield frontier
        layer = []
        for state in frontier:
            while not counters.may_expand(state):
                yield None
            for child in neighbors(state):
                counters.generated += 1
                if child not in reached:
                    reached.add(child)
                    if keep is None or keep(child, depth + 1):
                        layer.append(child)
        frontier = layer


def cheapest_first(
    roots: Iterable[State], edges: Edges, context: Context, keep: Keep | None = None
) -> Iterator[tuple[State, float, list[State]]]:
    """Yield each state, nearest first, with its distance and its parents on cheapest paths."""
    order = count()
    reached: dict[State, tuple[float, list[State]]] = {root: (0, []) for root in roots}
    frontier = [(g, next(order), state) for state, (g, _) in reached.items()]
    context.counters.storing(reached.__len__, overhead=450)
    while frontier:
        g, _, state = heappop(frontier)
        if g > reached[state][0]:
            continue
        yield state, g, reached[state][1]
        context.expand(state)
        for child, cost in edges(state):
            context.counters.generated += 1
            child_g = g + cost
            if child_g == inf and child not in reached:
                require_no_overflow(g)
            known, parents = reached.get(child) or (inf, [])
            if known > g and parents and same_cost(child_g, known):
                if parents[-1] is not state:  # Parallel edges make one parent.
                    parents.append(state)
            elif child_g < known and (keep is None or keep(child, child_g)):
                reached[child] = child_g, [state]
                heappush(frontier, (child_g, next(order), child))


def same_cost(a: float, b: float) -> bool:
    """Whether two costs are equal, apart from the rounding in a sum of floats."""
    if a == b:
        return True
    rounded = isinstance(a, float) or isinstance(b, float)
    return rounded and isclose(a, b, rel_tol=1e-12) and not (is_exact(a) and is_exact(b))
